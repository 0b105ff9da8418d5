// The larger parts of a report.
#pragma once

#include <span>
#include <string>

#include "engine/result/result.hpp"
#include "report/blocks.hpp"

namespace alea {

inline constexpr std::size_t kLongestFraction = 44;

// A summary's metrics. Without `all_rows`, a long family is cut down to a few rows or to quantiles.
// A distribution with bars, and the chances of exactly, at least and at most each value.
Blocks bars_table(std::span<const MetricResult> exactly, std::span<const MetricResult> at_least,
                  std::span<const MetricResult> at_most, bool all_rows);

Blocks metrics_table(const Summary& summary, bool all_rows);

// One table with a row for each of a sweep's summaries.
Blocks sweep_text(const Result& result, std::span<const Summary> summaries);

// The verdict in words: what failed, or else how strong the agreement is.
Blocks verdict_text(const Result& result, const validate::Verdict& verdict);

// The smallest errors that one summary's tests could have caught.
std::string sensitivity_text(const Summary& summary);

}  // namespace alea
