// A long distribution of a count, told by its median and its tails.
#pragma once

#include <span>
#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// Whether the family is such a distribution: NAME[=k] for more values of k than a table shows.
bool has_quantiles(std::span<const MetricResult> family);

Blocks quantiles_text(std::span<const MetricResult> family, bool all_rows);

}  // namespace alea::app
