#pragma once

#include <span>
#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// One table with a row for each of a sweep's results.
Blocks sweep_text(const Report& report, std::span<const Result> results);

}  // namespace alea::app
