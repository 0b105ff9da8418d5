#include "engine/study/direction.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

Direction given_direction(const Settings& config) {
  if (config.is("better", "higher")) return {Better::higher};
  if (config.is("better", "lower")) return {Better::lower};
  if (config.is("better", "even")) return {.even = true};
  const Parameter near = {.name = "near", .type = kAnyNumber, .required = true};
  return {.near = Settings({&near, 1}, config.at("better"), "key of 'better'").real("near")};
}

// The metric's seat, from 0: 1 for win[2] and for points[2][>=10]. It is 0 if there is none.
int seat_of(const Metric& metric, const Declaration& game) {
  const auto family = std::ranges::find(game.metrics, unindexed(metric.name), &MetricFamily::name);
  if (family == game.metrics.end() || family->index != "seat") return 0;
  const auto inner = split_index(metric.name);
  return static_cast<int>(parse_real(inner ? inner->index : metric.index).value_or(1)) - 1;
}

Better direction_of(const std::optional<Direction>& direction) {
  return direction && !direction->near && !direction->even ? direction->better : Better::neither;
}

}  // namespace

std::string Direction::words() const {
  if (even) return "a smaller gap between the seats is better";
  if (near) return fmt::format("nearer to {} is better", *near);
  return better == Better::lower ? "lower is better" : "higher is better";
}

std::optional<Direction> direction_of(const Metric& metric, const Declaration& game,
                                      const Settings& config) {
  if (config.has("better")) return given_direction(config);
  const std::string family = unindexed(metric.name);
  const auto declared = std::ranges::find(game.metrics, family, &MetricFamily::name);
  if (declared == game.metrics.end() || declared->better == Better::neither ||
      metric.index.starts_with('=') || metric.kind == MetricKind::sd) {
    return std::nullopt;
  }
  // If a higher count is better, then a lower chance of NAME[<=k] is better.
  const bool reversed = metric.index.starts_with("<=");
  return Direction{(declared->better == Better::higher) != reversed ? Better::higher
                                                                    : Better::lower};
}

Objective objective_of(const Metric& metric, bool is_default_metric, const Declaration& game,
                       const Settings& config) {
  const Better better = direction_of(direction_of(metric, game, config));
  return {.metric = metric,
          .better = better,
          .seat = seat_of(metric, game),
          .is_default = is_default_metric && better == direction_of(direction_of(metric, game, {})),
          .is_explicit = config.has("better")};
}

}  // namespace alea
