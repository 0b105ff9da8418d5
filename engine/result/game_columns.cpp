#include "alea/app/render/each_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "alea/app/render/render.hpp"
#include "alea/app/render/text.hpp"

namespace alea::app {
namespace {

// A longer family of chances, such as success_by[r], says no more than its variable's mean does.
constexpr std::ptrdiff_t kLongestFamily = 50;

// A distribution takes one column, which holds the outcome that came true.
GameColumn outcome_column(const Metric& first, const Measures& measures) {
  std::map<std::int64_t, std::string> outcomes;
  for (const Metric& metric : measures.metrics) {
    if (metric.same_family(first)) outcomes[metric.from] = plain_index(metric.index);
  }
  return {.name = first.name,
          .variable = static_cast<std::size_t>(first.variable),
          .text = [outcomes](std::int64_t value) {
            return std::prev(outcomes.upper_bound(value))->second;
          }};
}

GameColumn part_column(std::size_t variable, const Measures& measures) {
  const auto text = [unit = measures.variables[variable].unit](std::int64_t value) {
    return fmt::format("{:.15g}", unit * static_cast<double>(value));
  };
  return {.name = measures.variables[variable].name, .variable = variable, .text = text};
}

std::vector<GameColumn> own_columns(const Metric& metric, const Measures& measures) {
  const Variable& variable = measures.variables[metric.variable];
  GameColumn column{.name = metric.id(), .variable = static_cast<std::size_t>(metric.variable)};
  column.text = [metric, unit = variable.unit](std::int64_t value) -> std::string {
    if (metric.kind == MetricKind::chance) return metric.counts(value) ? "1" : "0";
    return fmt::format("{:.15g}",
                       metric.offset + (metric.scale * unit * static_cast<double>(value)));
  };
  if (metric.kind != MetricKind::ratio || !variable.per) return {column};

  // A ratio to a yes-or-no is a value given that yes. Of any other ratio a game has only the parts.
  if (measures.variables[*variable.per].most != 1) {
    return {part_column(column.variable, measures), part_column(*variable.per, measures)};
  }
  column.known_when = *variable.per;
  return {column};
}

}  // namespace

std::vector<GameColumn> game_columns(const Measures& measures) {
  std::vector<GameColumn> columns;
  std::set<std::string> names;
  for (const Metric& metric : measures.metrics) {
    if (metric.kind == MetricKind::solved || metric.kind == MetricKind::deviation) continue;
    if (metric.is_outcome) {
      if (names.insert(metric.name).second) columns.push_back(outcome_column(metric, measures));
      continue;
    }
    const auto family = std::ranges::count_if(
        measures.metrics, [&](const Metric& other) { return other.same_family(metric); });
    const bool wanted = metric.kind != MetricKind::chance || family <= kLongestFamily ||
                        metric.id() == measures.headline;
    if (!wanted) continue;
    for (const GameColumn& column : own_columns(metric, measures)) {
      if (names.insert(column.name).second) columns.push_back(column);
    }
  }
  return columns;
}

std::string each_game_header(const Measures& measures) {
  std::string header = "game";
  for (const GameColumn& column : game_columns(measures)) header += "," + text_cell(column.name);
  return header + '\n';
}

std::string each_game_rows(const sim::Engine& engine, std::uint64_t seed, sim::Range games,
                           const Measures& measures) {
  const std::vector<GameColumn> columns = game_columns(measures);
  Batch batch(measures.variables.size());
  std::string rows;
  sim::in_batches(games, [&](sim::Range part) {
    engine.play(seed, part, batch);
    for (std::size_t lane = 0; lane < part.size(); ++lane) {
      rows += std::to_string(part.begin + lane);
      for (const GameColumn& column : columns) {
        rows += ',';
        if (column.known_when && batch.column(*column.known_when)[lane] == 0) continue;
        rows += column.text(batch.column(column.variable)[lane]);
      }
      rows += '\n';
    }
  });
  return rows;
}

}  // namespace alea::app
