// A result's parts in words, with no digit that an interval does not support.
#pragma once

#include <span>
#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

std::string name_of(const Metric& metric);
std::string at_precision(double value, const validate::Estimate& estimate);
std::string interval_text(const validate::Estimate& estimate);
// "0.5082 ± 0.0008"
std::string estimate_text(const validate::Estimate& estimate);
std::string exact_text(double value, const std::optional<validate::Estimate>& beside);
std::string exact_text(const MetricResult& row);

// "0.5082 ± 0.0008 (exact 0.50822)"
std::string value_text(const MetricResult& row);

std::vector<std::span<const MetricResult>> families_in(const Result& result);

// Of a resolved config.
std::string game_name(const Value& config);
// "duel, optimal vs solo (dice=2, ...)", less what is swept.
Blocks title_of(const Report& report, const Result& result, const std::string& players);
// "1,000,000 games, seed 7."
Blocks games_text(const Report& report, std::span<const Result> results);
// The first few, and all that explain a mark.
Names distinct_notes(std::span<const Result> results);
// Where a result stands among several: its config's path and its point in the sweep.
std::string place_text(const Report& report, const Result& result);

}  // namespace alea::app
