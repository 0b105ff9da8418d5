#include "alea/app/study/aim.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alea::app {
namespace {

Aim given_aim(const Settings& config) {
  if (config.is("better", "higher")) return {Better::higher};
  if (config.is("better", "lower")) return {Better::lower};
  const Parameter near = {.name = "near", .type = kAnyNumber, .required = true};
  return {.near = Settings({&near, 1}, config.at("better"), "key of 'better'").real("near")};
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

}  // namespace alea::app
