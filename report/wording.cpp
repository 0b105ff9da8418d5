#include "alea/app/render/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "alea/app/render/text.hpp"
#include "alea/app/study/sweep.hpp"

namespace alea::app {
namespace {

// A note that starts with the same mark says why.
const char* mark_of(const validate::Estimate& estimate) {
  return estimate.caution == validate::Caution::none ? "" : " *";
}

}  // namespace

std::string name_of(const Metric& metric) {
  return metric.label.empty() ? metric.id() : fmt::format("{} {}", metric.id(), metric.label);
}

std::string at_precision(double value, const validate::Estimate& estimate) {
  const double half = estimate.half_width();
  // A count that never varied has a wide interval if it has no bound, which must not round it away.
  if (estimate.standard_error == 0 && half >= 1) return fmt::format("{:.6g}", value);
  return half > 0 ? with_decimals(value, supported_decimals(half)) : fmt::format("{:.9g}", value);
}

std::string interval_text(const validate::Estimate& estimate) {
  return fmt::format("{} to {}{}", at_precision(estimate.low, estimate),
                     at_precision(estimate.high, estimate), mark_of(estimate));
}

std::string estimate_text(const validate::Estimate& estimate) {
  return fmt::format("{} ± {}{}", at_precision(estimate.value, estimate),
                     at_precision(estimate.half_width(), estimate), mark_of(estimate));
}

// Beside an estimate, one digit more than it has is all that is of use.
std::string exact_text(double value, const std::optional<validate::Estimate>& beside) {
  const validate::Estimate seen = beside.value_or(validate::Estimate{});
  const double half = seen.half_width();
  if (half == 0 || value == 0 || (half >= 1 && seen.standard_error == 0))
    return fmt::format("{:.12g}", value);
  if (std::abs(value) < half / 10) return fmt::format("{:.2g}", value);
  return with_decimals(value, supported_decimals(half) + 1);
}

std::string exact_text(const MetricResult& row) {
  return row.exact ? exact_text(row.exact->value, row.estimate) : std::string();
}

std::vector<std::span<const MetricResult>> families_in(const Result& result) {
  std::vector<std::span<const MetricResult>> families;
  for (auto first = result.metrics.begin(); first != result.metrics.end();) {
    const auto last = std::find_if(first, result.metrics.end(), [&](const MetricResult& row) {
      return !row.metric.same_family(first->metric);
    });
    families.emplace_back(std::exchange(first, last), last);
  }
  return families;
}

std::string value_text(const MetricResult& row) {
  if (!row.estimate) return exact_text(row);
  return estimate_text(*row.estimate) + (row.exact ? " (exact " + exact_text(row) + ")" : "");
}

std::string game_name(const Value& config) {
  const Value& game = *config.find("game");
  return label_text(game.as<Value::Table>() != nullptr ? *game.find("name") : game);
}

Blocks title_of(const Report& report, const Result& result, const std::string& players) {
  const Value& config = report.configs()[result.config];
  Names rules;
  for (const Value& rule : (result.stand_in ? *result.stand_in : config).find("rules")->entries()) {
    const auto is_swept = [&](const Value& label) {
      return same_name(unindexed(label.key), "rules." + rule.key);
    };
    if (std::ranges::any_of(result.sweep.entries(), is_swept)) continue;
    const bool is_table = rule.as<Value::Table>() != nullptr;
    rules.push_back(fmt::format("{}={}", rule.key, is_table ? "custom" : label_text(rule)));
    std::erase(rules.back(), ' ');
  }
  return paragraph(fmt::format("{}{}{}{}{}",
                               report.configs().size() > 1 ? config.place.source + ": " : "",
                               game_name(config), players.empty() ? "" : ", ", players,
                               rules.empty() ? "" : " (" + join(rules) + ")"));
}

Blocks games_text(const Report& report, std::span<const Result> results) {
  const Result& first = results[0];
  if (!first.played) return {};
  const auto alike = [&](const Result& result) { return result.games == first.games; };
  const bool swept = !first.sweep.entries().empty();
  Names parts;
  if (std::ranges::all_of(results, alike)) {
    parts.push_back(counted(first.games, "game") + (swept ? " at each point" : ""));
  }
  if (first.sweep.find("seed") == nullptr) {
    parts.push_back("seed " + to_string(*report.configs()[first.config].find("seed")));
  }
  const Stopped stopped = first.played->stopped;
  if (!swept && stopped == Stopped::precision)
    parts.emplace_back("stopped at the precision asked for");
  if (!swept && stopped == Stopped::decided)
    parts.emplace_back("stopped once the ranking was settled");
  if (!swept && stopped == Stopped::interrupted) parts.emplace_back("unfinished");
  std::string text = join(parts);
  if (text.starts_with("seed")) text[0] = 'S';
  return text.empty() ? Blocks() : paragraph(text + ".");
}

Names distinct_notes(std::span<const Result> results) {
  constexpr std::size_t kMostNotes = 8;
  Names notes;
  for (const Result& result : results) {
    for (const std::string& note : result.notes) {
      const bool has_room = notes.size() < kMostNotes || note.starts_with('*');
      if (has_room && !find_name(note, notes)) notes.push_back(note);
    }
  }
  return notes;
}

std::string place_text(const Report& report, const Result& result) {
  std::string text;
  if (report.configs().size() > 1) text += " in " + report.source_of(result);
  if (!result.sweep.entries().empty()) text += " at " + point_text(result.sweep);
  return text;
}

}  // namespace alea::app
