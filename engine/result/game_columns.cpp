#include "engine/result/game_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/numbers.hpp"
#include "core/numeric_metrics.hpp"

namespace alea {
namespace {

// A longer family of chances, such as success_by[r], says no more than its variable's mean does.
constexpr std::ptrdiff_t kLongestFamily = 50;

// Dividing by 100 gives the double that is nearest to 0.07, and multiplying by 0.01 does not.
double in_units(std::int64_t value, double unit) {
  const double parts = std::round(1 / unit);
  const bool is_a_part = parts > 1 && std::abs((parts * unit) - 1) < 1e-12;
  return is_a_part ? static_cast<double>(value) / parts : unit * static_cast<double>(value);
}

// A distribution takes one column, which holds the outcome that occurred.
GameColumn outcome_column(const Metric& first, const Measures& measures) {
  std::map<std::int64_t, std::string> outcomes;
  for (const Metric& metric : measures.metrics) {
    if (metric.same_family(first)) outcomes[metric.from] = plain_index(metric.index);
  }
  GameColumn column = {.name = first.name,
                       .variable = static_cast<std::size_t>(first.variable),
                       .text = [outcomes](std::int64_t value) {
                         return std::prev(outcomes.upper_bound(value))->second;
                       }};
  const bool are_numbers = std::ranges::all_of(
      outcomes, [](const auto& outcome) { return parse_real(outcome.second).has_value(); });
  std::vector<std::int64_t> starts;
  std::vector<double> numbers;
  for (const auto& [from, text] : outcomes) {
    starts.push_back(from);
    numbers.push_back(are_numbers ? parse_real(text).value_or(0)
                                  : static_cast<double>(numbers.size()));
    if (!are_numbers) column.labels.push_back(text);
  }
  column.number = [starts, numbers](std::int64_t value) {
    return numbers[std::ranges::upper_bound(starts, value) - starts.begin() - 1];
  };
  return column;
}

GameColumn part_column(std::size_t variable, const Measures& measures) {
  const auto text = [unit = measures.variables[variable].unit](std::int64_t value) {
    return fmt::format("{:.15g}", unit * static_cast<double>(value));
  };
  return {.name = measures.variables[variable].name,
          .variable = variable,
          .text = text,
          .number = [unit = measures.variables[variable].unit](std::int64_t value) {
            return in_units(value, unit);
          }};
}

std::vector<GameColumn> own_columns(const Metric& metric, const Measures& measures) {
  const Variable& variable = measures.variables[metric.variable];
  GameColumn column{.name = metric.id(), .variable = static_cast<std::size_t>(metric.variable)};
  column.text = [metric, unit = variable.unit](std::int64_t value) -> std::string {
    if (metric.kind == MetricKind::chance) return metric.counts(value) ? "1" : "0";
    return fmt::format("{:.15g}",
                       metric.offset + (metric.scale * unit * static_cast<double>(value)));
  };
  column.number = [metric, unit = variable.unit](std::int64_t value) -> double {
    if (metric.kind == MetricKind::chance) return metric.counts(value) ? 1 : 0;
    return metric.offset +
           (metric.scale * (unit == 1 ? static_cast<double>(value) : in_units(value, unit)));
  };
  const bool has_two_parts =
      metric.kind == MetricKind::ratio || metric.kind == MetricKind::correlation;
  if (!has_two_parts || !variable.per) return {column};

  // A ratio to a 0/1 variable is a conditional value. For any other ratio, a game has only a
  // numerator and a denominator.
  if (!is_numeric(metric, measures)) {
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
    if (metric.kind == MetricKind::solved || metric.kind == MetricKind::deviation ||
        metric.kind == MetricKind::sd || metric.kind == MetricKind::percentile ||
        metric.variable == measures.given)
      continue;
    if (metric.is_outcome) {
      if (names.insert(metric.name).second) columns.push_back(outcome_column(metric, measures));
      continue;
    }
    const auto family = std::ranges::count_if(
        measures.metrics, [&](const Metric& other) { return other.same_family(metric); });
    const bool wanted = metric.kind != MetricKind::chance || family <= kLongestFamily ||
                        metric.id() == measures.headline;
    if (!wanted) continue;
    for (GameColumn& column : own_columns(metric, measures)) {
      if (!column.known_when) column.known_when = measures.variables[column.variable].given;
      if (names.insert(column.name).second) columns.push_back(column);
    }
  }
  return columns;
}

}  // namespace alea
