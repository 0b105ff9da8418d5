#pragma once

#include <span>
#include <string>
#include <vector>

#include "alea/app/report.hpp"

namespace alea::app {

inline constexpr std::size_t kLongestFamilyShown = 16;

// The rows of a family of metrics that a table shows.
struct Shown {
  std::vector<const MetricResult*> rows;
  std::string rest;  // a line about the rows left out, if any were
};

Shown condensed(std::span<const MetricResult> family, bool all_rows);

}  // namespace alea::app
