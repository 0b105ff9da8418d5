#include "engine/compare/joint_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace alea {
namespace {

// Longer families, such as distributions, are measured only through the headline.
constexpr std::ptrdiff_t kLongestFamilyCompared = 8;

bool is_by_seat(const std::string& family, const Declaration& game) {
  return std::ranges::any_of(game.metrics, [&](const MetricFamily& declared) {
    return declared.name == family && declared.index == "seat";
  });
}

std::string of_candidate(const std::string& id) {
  return fmt::format("{}[{}{}", unindexed(id), kCandidate, id.substr(id.find(']')));
}

// A per-seat headline follows the candidate, unless the config names the seat by its number.
std::string headline_compared(const Scenario& scenario) {
  const Metric& headline = scenario.headline();
  if (headline.kind == MetricKind::solved) {
    scenario.keys().refuse("metric",
                           fmt::format("games do not measure {}, so they cannot compare it; "
                                       "choose another 'metric'",
                                       headline.id()));
  }
  const Settings& keys = scenario.keys();
  const bool follows = keys.has("metric") ? for_seat(keys.text("metric"), 0) != keys.text("metric")
                                          : is_by_seat(headline.name, scenario.declaration());
  return follows ? of_candidate(headline.id()) : headline.id();
}

Names metrics_compared(const Scenario& scenario) {
  Names ids = {headline_compared(scenario)};
  const auto add = [&](const std::string& id) {
    if (!find_name(id, ids)) ids.push_back(id);
  };
  const std::vector<Metric>& all = scenario.measures().metrics;
  for (const Metric& metric : all) {
    if (is_by_seat(metric.name, scenario.declaration())) add(of_candidate(metric.id()));
  }
  for (auto first = all.begin(); first != all.end();) {
    const auto last =
        std::find_if(first, all.end(), [&](auto& other) { return !other.same_family(*first); });
    if (first->kind != MetricKind::solved && last - first <= kLongestFamilyCompared) {
      std::for_each(first, last, [&](const Metric& metric) { add(metric.id()); });
    }
    first = last;
  }
  return ids;
}

// A variable of the joint game, and the lineups' variables that it sums.
struct Sum {
  Variable variable;
  std::vector<sim::Contribution> readings;
};

// One metric, summed over an entrant's placements.
struct PlacementSums {
  Sum total;
  Sum per;  // a ratio's denominator
  double offset = 0;

  void add(std::size_t lineup, const Metric& own, const std::vector<Variable>& variables) {
    using As = sim::Contribution::As;
    if (own.kind == MetricKind::chance) {
      total.readings.push_back({lineup, own.variable, As::hit, own.from, own.to});
      ++total.variable.most;
      return;
    }
    const Variable& variable = variables[own.variable];
    const bool falls = own.scale < 0;
    total.readings.push_back(
        {lineup, own.variable, falls ? As::shortfall : As::value, 0, variable.most});
    total.variable.least += falls ? 0 : std::min<std::int64_t>(0, variable.least);
    total.variable.most += variable.most;
    total.variable.unit = variable.unit;
    total.variable.unbounded = variable.unbounded;
    offset +=
        own.offset + (falls ? own.scale * variable.unit * static_cast<double>(variable.most) : 0);
    if (own.kind == MetricKind::mean || !variable.per) return;
    per.readings.push_back({lineup, *variable.per});
    per.variable.most += variables[*variable.per].most;
  }
};

}  // namespace

JointGame::JointGame(Scenario& scenario, const Entrants& entrants)
    : parts_(entrants.all.size()), pairings_(entrants.pairs.size()) {
  const Names ids = metrics_compared(scenario);
  for (std::size_t e = 0; e < parts_.size(); ++e) {
    Part& part = parts_[e];
    part.begin = std::ssize(measures_.variables);
    for (const std::string& id : ids)
      part.metrics.push_back(add_metric(id, entrants.all[e], scenario));
    for (std::size_t pair = 0; pair < pairings_.size(); ++pair) {
      const auto [a, b] = entrants.pairs[pair];
      if (std::max(a, b) != e) continue;
      pairings_[pair] = add_pairing(parts_[a].metrics[0], parts_[b].metrics[0], pair);
    }
    part.end = std::ssize(measures_.variables);
  }
}

int JointGame::add_variable(Variable variable, std::vector<sim::Contribution> readings) {
  measures_.variables.push_back(std::move(variable));
  readings_.push_back(std::move(readings));
  return static_cast<int>(readings_.size() - 1);
}

// A per-seat metric has the same scale in every seat, up to its sign.
Metric JointGame::add_metric(const std::string& id, const Entrant& entrant, Scenario& scenario) {
  PlacementSums sums{.total = {{.name = id}}, .per = {{.name = id + " per"}}};
  Metric own;
  for (const auto [lineup, seat] : entrant.placements) {
    own = scenario.request(for_seat(id, seat), {});
    sums.add(lineup, own, scenario.measures().variables);
  }

  const auto placements = static_cast<double>(entrant.placements.size());
  Metric metric{.name = own.name,
                .index = own.index,
                .label = own.label,
                .kind = own.kind,
                .from = 1,
                .to = 1,
                .scale = std::abs(own.scale),
                .offset = sums.offset / placements,
                .open_ended = own.open_ended};
  if (id != own.id() && own.name.ends_with(']')) metric.name = of_candidate(own.name);
  if (id != metric.id()) metric.index = kCandidate;
  if (!sums.per.readings.empty()) {
    sums.total.variable.per = add_variable(sums.per.variable, sums.per.readings);
  } else if (own.kind == MetricKind::chance && placements == 1) {
    sums.total.variable.bins = 2;
  } else {
    metric.kind = MetricKind::mean;
    metric.scale /= placements;
  }
  metric.variable = add_variable(sums.total.variable, sums.total.readings);
  return metric;
}

validate::Pairing JointGame::add_pairing(const Metric& a, const Metric& b, std::size_t number) {
  const auto factors = [&](const Metric& metric) {
    std::vector<int> variables = {metric.variable};
    if (const auto per = measures_.variables[metric.variable].per) variables.push_back(*per);
    return variables;
  };
  validate::Pairing pairing{a, b};
  for (const int first : factors(a)) {
    for (const int second : factors(b)) {
      const Variable product{
          .name = fmt::format("comparison {}.{}", number + 1, pairing.products.size() + 1),
          .least = measures_.variables[first].least,
          .most = measures_.variables[first].most,
          .per = second};
      pairing.products.push_back(add_variable(product, readings_[first]));
    }
  }
  return pairing;
}

std::optional<ExactValue> exact_over(const Entrant& entrant, const Metric& metric,
                                     const std::vector<Solution>& by_lineup) {
  ExactValue mean{.weight = 0};
  for (const auto [lineup, seat] : entrant.placements) {
    const auto found = by_lineup[lineup].metrics.find(for_seat(metric.id(), seat));
    if (found == by_lineup[lineup].metrics.end()) return std::nullopt;
    mean.value += found->second.weight * found->second.value;
    mean.weight += found->second.weight;
    mean.tolerance = std::max(mean.tolerance, found->second.tolerance);
  }
  mean.value /= mean.weight;
  return mean;
}

// With several placements only an upper bound is known, which is far too high for most games. So it
// is used only when the sample variance cannot explain the distance from the exact mean.
std::optional<double> variance_over(const Entrant& entrant, const Metric& metric,
                                    const std::vector<Solution>& by_lineup,
                                    const Measures& measures, const Tally& tally) {
  constexpr double kErrorsTooFar = 3;
  double deviation = 0;
  for (const auto [lineup, seat] : entrant.placements) {
    const auto variance = by_lineup[lineup].variance_of(for_seat(metric.id(), seat));
    if (!variance) return std::nullopt;
    deviation += std::sqrt(*variance) / static_cast<double>(entrant.placements.size());
  }
  if (entrant.placements.size() == 1 || deviation == 0) return deviation * deviation;
  const auto seen = validate::estimate(metric, measures, tally);
  const auto exact = exact_over(entrant, metric, by_lineup);
  if (!seen || !exact) return std::nullopt;
  const double off = std::abs(seen->value - exact->value);
  const bool is_too_far = off > (kErrorsTooFar * seen->standard_error) + (1e-9 * deviation);
  if (is_too_far) return deviation * deviation;
  return seen->standard_error == 0 ? std::optional(0.0) : std::nullopt;
}

}  // namespace alea
