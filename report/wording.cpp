#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/number_text.hpp"
#include "engine/study/sweep.hpp"

namespace alea {
namespace {

// Marks an estimate that has a caution. A note with the same mark explains it.
const char* mark_of(const validate::Estimate& estimate) {
  return estimate.caution == validate::Caution::none ? "" : " *";
}

}  // namespace

std::string name_of(const Metric& metric) {
  return metric.label.empty() ? metric.id() : fmt::format("{} {}", metric.id(), metric.label);
}

std::string at_precision(double value, const validate::Estimate& estimate) {
  const double half = estimate.half_width();
  // An unbounded count that never varied has a wide interval, which must not round its value away.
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

// Next to an estimate, an exact value gets one more digit than the estimate.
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

std::vector<std::span<const MetricResult>> families_in(const Summary& summary) {
  std::vector<std::span<const MetricResult>> families;
  for (auto first = summary.metrics.begin(); first != summary.metrics.end();) {
    const auto last = std::find_if(first, summary.metrics.end(), [&](const MetricResult& row) {
      const bool turns = !row.metric.is_outcome && first->metric.index.starts_with('>') &&
                         row.metric.index.starts_with('<');
      return turns || !row.metric.same_family(first->metric);
    });
    families.emplace_back(std::exchange(first, last), last);
  }
  return families;
}

bool is_cumulative(std::span<const std::span<const MetricResult>> families) {
  const auto has = [&](std::size_t i, std::string_view relation) {
    const Metric& first = families[i][0].metric;
    return families[i].size() == families[0].size() && first.name == families[0][0].metric.name &&
           first.index.starts_with(relation);
  };
  return families.size() >= 3 && has(0, "=") && has(1, ">=") && has(2, "<=");
}

bool is_grid(std::span<const MetricResult> family) {
  const Metric& first = family[0].metric;
  return first.kind == MetricKind::solved && first.index.find(kGridSeparator) != std::string::npos;
}

std::string value_text(const MetricResult& row) {
  if (!row.estimate) return exact_text(row);
  return estimate_text(*row.estimate) + (row.exact ? " (exact " + exact_text(row) + ")" : "");
}

std::string players_text(const Summary& summary) {
  // This strategy only fills the seats of a game in which nobody chooses.
  if (summary.seats.empty() &&
      std::ranges::count(summary.players, "chance") == std::ssize(summary.players))
    return {};
  Names players = summary.players;
  for (std::size_t seat = 0; seat < summary.seats.size(); ++seat)
    players[seat] = summary.seats[seat] + ": " + players[seat];
  return join(players, " vs ");
}

std::string game_name(const Value& config) {
  const Value& game = *config.find("game");
  return label_text(game.as<Value::Table>() != nullptr ? *game.find("name") : game);
}

Blocks title_of(const Result& result, const Summary& summary, const std::string& players) {
  const Value& config = result.configs()[summary.config];
  constexpr std::size_t kLongestNestedList = 60;
  Names rules;
  for (const Value& rule :
       (summary.stand_in ? *summary.stand_in : config).find("rules")->entries()) {
    const auto is_swept = [&](const Value& label) {
      return same_name(unindexed(label.key), "rules." + rule.key);
    };
    if (std::ranges::any_of(summary.sweep.entries(), is_swept)) continue;
    std::string text = label_text(rule);
    for (std::size_t at = 0; (at = text.find(", ", at)) != std::string::npos;) text.erase(++at, 1);
    const bool is_too_long = rule.as<Value::Table>() != nullptr ||
                             (text.starts_with("[[") && text.size() > kLongestNestedList);
    rules.push_back(fmt::format("{}={}", rule.key, is_too_long ? "custom" : text));
  }
  const Value* given =
      summary.stand_in || summary.sweep.find("given") != nullptr ? nullptr : config.find("given");
  return paragraph(fmt::format("{}{}{}{}{}{}",
                               result.configs().size() > 1 ? config.place.source + ": " : "",
                               game_name(config), players.empty() ? "" : ", ", players,
                               rules.empty() ? "" : " (" + join(rules) + ")",
                               given != nullptr ? ", given " + label_text(*given) : ""));
}

Blocks games_text(const Result& result, std::span<const Summary> summaries) {
  const Summary& first = summaries[0];
  if (!first.played) return {};
  const auto alike = [&](const Summary& summary) { return summary.games == first.games; };
  const bool swept = !first.sweep.entries().empty();
  Names parts;
  if (std::ranges::all_of(summaries, alike)) {
    parts.push_back(counted(first.games, "game") + (swept ? " at each point" : ""));
  }
  if (first.sweep.find("seed") == nullptr) {
    parts.push_back("seed " + to_string(*result.configs()[first.config].find("seed")));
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

namespace {

// "At rules.rounds = 2: ", or nothing if the note holds at every point of a sweep.
std::string where_it_holds(const std::string& note, std::span<const Summary> summaries) {
  std::set<std::string> all;
  std::set<std::string> noted;
  std::string first;
  for (const Summary& summary : summaries) {
    all.insert(point_text(summary.sweep));
    if (std::ranges::count(summary.notes, note) == 0) continue;
    if (noted.empty()) first = point_text(summary.sweep);
    noted.insert(point_text(summary.sweep));
  }
  if (noted.size() == all.size()) return {};
  return fmt::format("At {}{}: ", first,
                     noted.size() > 1 ? " and " + counted(noted.size() - 1, "other point") : "");
}

}  // namespace

Names distinct_notes(std::span<const Summary> summaries) {
  constexpr std::size_t kMostNotes = 8;
  Names seen;
  Names notes;
  for (const Summary& summary : summaries) {
    for (const std::string& note : summary.notes) {
      const bool has_room = notes.size() < kMostNotes || note.starts_with('*');
      if (!has_room || find_name(note, seen)) continue;
      seen.push_back(note);
      notes.push_back(note.starts_with('*') ? note : where_it_holds(note, summaries) + note);
    }
  }
  return notes;
}

}  // namespace alea
