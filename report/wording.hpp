// A result's parts in words, with no digit that an interval does not support.
#pragma once

#include <span>
#include <string>

#include "engine/result/result.hpp"
#include "report/blocks.hpp"

namespace alea {

std::string name_of(const Metric& metric);
std::string at_precision(double value, const validate::Estimate& estimate);
std::string interval_text(const validate::Estimate& estimate);
// "0.5082 ± 0.0008"
std::string estimate_text(const validate::Estimate& estimate);
std::string exact_text(double value, const std::optional<validate::Estimate>& beside);
std::string exact_text(const MetricResult& row);

// "0.5082 ± 0.0008 (exact 0.50822)"
std::string value_text(const MetricResult& row);

std::vector<std::span<const MetricResult>> families_in(const Summary& summary);
// Whether they start with NAME[=k], NAME[>=k] and NAME[<=k] for the same values.
bool is_cumulative(std::span<const std::span<const MetricResult>> families);
// Whether it is a family of exact values that has two indices.
bool is_grid(std::span<const MetricResult> family);

// "optimal vs random", or with named seats "Knight: optimal vs Mage: random".
std::string players_text(const Summary& summary);

// Of a resolved config.
std::string game_name(const Value& config);
// "pig, optimal vs cautious (goal=100, ...)", without the swept rules.
Blocks title_of(const Result& result, const Summary& summary, const std::string& players);
// "1,000,000 games, seed 7."
Blocks games_text(const Result& result, std::span<const Summary> summaries);
// The first few distinct notes, plus every note that explains a * mark.
Names distinct_notes(std::span<const Summary> summaries);

}  // namespace alea
