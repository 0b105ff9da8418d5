#include "alea/app/study/aim.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/model/numbers.hpp"
#include "alea/model/words.hpp"

namespace alea::app {
namespace {

Aim given_aim(const Settings& config) {
  if (config.is("better", "higher")) return {Better::higher};
  if (config.is("better", "lower")) return {Better::lower};
  const Parameter near = {.name = "near", .type = kAnyNumber, .required = true};
  return {.near = Settings({&near, 1}, config.at("better"), "key of 'better'").real("near")};
}

// From 0: 1 for win[2] and for points[2][>=10], and 0 for a metric of no seat.
int seat_of(const Metric& metric, const Declaration& game) {
  const auto family = std::ranges::find(game.metrics, unindexed(metric.name), &MetricFamily::name);
  if (family == game.metrics.end() || family->index != "seat") return 0;
  const auto inner = split_index(metric.name);
  return static_cast<int>(parse_real(inner ? inner->index : metric.index).value_or(1)) - 1;
}

Better direction_of(const std::optional<Aim>& aim) {
  return aim && !aim->near ? aim->better : Better::neither;
}

}  // namespace

std::string Aim::words() const {
  if (near) return fmt::format("nearer to {} is better", *near);
  return better == Better::lower ? "lower is better" : "higher is better";
}

std::optional<Aim> aim_of(const Metric& metric, const Declaration& game, const Settings& config) {
  if (config.has("better")) return given_aim(config);
  const std::string family = unindexed(metric.name);
  const auto declared = std::ranges::find(game.metrics, family, &MetricFamily::name);
  if (declared == game.metrics.end() || declared->better == Better::neither ||
      metric.index.starts_with('=')) {
    return std::nullopt;
  }
  // The chance of a low count goes the other way from the count.
  const bool reversed = metric.index.starts_with("<=");
  return Aim{(declared->better == Better::higher) != reversed ? Better::higher : Better::lower};
}

Objective objective_of(const Metric& metric, bool is_usual, const Declaration& game,
                       const Settings& config) {
  const Better better = direction_of(aim_of(metric, game, config));
  const bool by_flag = config.has("metric") && config.at("metric").place.source == "--metric";
  return {.metric = metric,
          .better = better,
          .seat = seat_of(metric, game),
          .is_default = is_usual && better == direction_of(aim_of(metric, game, {})),
          .is_explicit = by_flag || config.has("better")};
}

}  // namespace alea::app
