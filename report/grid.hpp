// A family of exact values that has two indices, as rows and columns.
#pragma once

#include <span>
#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

bool is_grid(std::span<const MetricResult> family);

Blocks grid_text(std::span<const MetricResult> family);

}  // namespace alea::app
