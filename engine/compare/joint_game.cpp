#include "engine/compare/joint_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/questions/references.hpp"

namespace alea {
namespace {

// Longer families, such as distributions, are measured only through the headline.
constexpr std::ptrdiff_t kLongestFamilyCompared = 8;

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
  const std::string written = keys.has("metric") ? scenario.as_written(keys.at("metric")) : "";
  const bool follows = keys.has("metric") ? for_seat(written, 0) != written
                                          : is_by_seat(headline.name, scenario.declaration());
  return follows ? with_seat(headline.id(), kCandidate) : headline.id();
}

Names metrics_compared(const Scenario& scenario) {
  Names ids = {headline_compared(scenario)};
  const auto add = [&](const std::string& id) {
    if (!find_name(id, ids)) ids.push_back(id);
  };
  const std::vector<Metric>& all = scenario.measures().metrics;
  for (const Metric& metric : all) {
    if (is_by_seat(metric.name, scenario.declaration())) add(with_seat(metric.id(), kCandidate));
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

void refuse_moving_condition(const Scenario& scenario, const Entrants& entrants) {
  const Settings& keys = scenario.keys();
  if (entrants.design.seat || !keys.has("given") || !follows_candidate(keys.at("given"))) return;
  keys.refuse("given",
              "the candidates change seats, so [candidate] cannot be in the config's 'given'; "
              "put the condition in a table under [metrics], or fix the seat with seat = 1");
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
    const Variable& variable = variables[own.variable];
    // Each entrant meets a condition in games of its own, so a mean over those is a ratio.
    if (variable.given && (own.kind == MetricKind::chance || own.kind == MetricKind::mean)) {
      per.readings.push_back({lineup, *variable.given});
      ++per.variable.most;
    }
    if (own.kind == MetricKind::chance) {
      total.readings.push_back({lineup, own.variable, As::hit, own.from, own.to, variable.given});
      ++total.variable.most;
      return;
    }
    const bool falls = own.scale < 0;
    total.readings.push_back({lineup, own.variable, falls ? As::shortfall : As::value, 0,
                              variable.most, variable.given});
    total.variable.least += falls ? 0 : std::min<std::int64_t>(0, variable.least);
    total.variable.most += variable.most;
    total.variable.unit = variable.unit;
    total.variable.is_rounded = variable.is_rounded;
    total.variable.unbounded = variable.unbounded;
    offset +=
        own.offset + (falls ? own.scale * variable.unit * static_cast<double>(variable.most) : 0);
    if (own.kind == MetricKind::mean || !variable.per) return;
    per.readings.push_back({lineup, *variable.per});
    per.variable.least += std::min<std::int64_t>(0, variables[*variable.per].least);
    per.variable.most += variables[*variable.per].most;
    per.variable.unbounded = variables[*variable.per].unbounded;
  }
};

}  // namespace

JointGame::JointGame(Scenario& scenario, const Entrants& entrants)
    : parts_(entrants.all.size()), pairings_(entrants.pairs.size()) {
  refuse_moving_condition(scenario, entrants);
  const Names ids = metrics_compared(scenario);
  for (std::size_t e = 0; e < parts_.size(); ++e) {
    Part& part = parts_[e];
    part.begin = std::ssize(measures_.variables);
    for (const std::string& id : ids)
      part.metrics.push_back(add_metric(id, entrants.all[e], scenario));
    part.counted = add_counted(ids[0], entrants.all[e], scenario);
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

std::optional<int> JointGame::add_counted(const std::string& id, const Entrant& entrant,
                                          Scenario& scenario) {
  std::vector<sim::Contribution> readings;
  for (const auto [lineup, seat] : entrant.placements) {
    const int variable = scenario.request(for_seat(id, seat), {}).variable;
    const auto given = scenario.measures().variables[variable].given;
    if (!given) return std::nullopt;
    readings.push_back({lineup, *given});
  }
  return add_variable({.name = id + " counted", .most = std::ssize(readings)}, readings);
}

// The variable of a statistic, with its partner and its condition.
int JointGame::add_copy(const Metric& metric, std::size_t lineup,
                        const std::vector<Variable>& variables) {
  const auto copy = [&](int original, std::optional<int> per, std::optional<int> given) {
    const Variable& own = variables[original];
    const bool is_counted = metric.kind == MetricKind::percentile;
    return add_variable({.name = fmt::format("{} for {}", own.name, metric.id()),
                         .least = own.least,
                         .most = own.most,
                         .per = per,
                         .unit = own.unit,
                         .unbounded = own.unbounded,
                         .is_rounded = own.is_rounded,
                         .given = given,
                         .most_values = is_counted ? own.most_values : 0,
                         .grouped = !is_counted && own.grouped},
                        {{lineup, original}});
  };
  const Variable& own = variables[metric.variable];
  const auto given = own.given ? std::optional(copy(*own.given, {}, {})) : std::nullopt;
  const bool has_partner = metric.kind == MetricKind::correlation && own.per;
  return copy(metric.variable,
              has_partner ? std::optional(copy(*own.per, {}, given)) : std::nullopt, given);
}

// A per-seat metric has the same scale in every seat, up to its sign.
Metric JointGame::add_metric(const std::string& id, const Entrant& entrant, Scenario& scenario) {
  PlacementSums sums{.total = {{.name = id}}, .per = {{.name = id + " per"}}};
  Metric own;
  std::vector<int> pooled;
  for (const auto [lineup, seat] : entrant.placements) {
    own = scenario.request(for_seat(id, seat), {});
    const std::vector<Variable>& variables = scenario.measures().variables;
    if (own.kind == MetricKind::deviation && scenario.measures().given)
      own = scenario.request(variables[variables[own.variable].per.value_or(0)].name + "[sd]", {});
    if (own.is_statistic()) {
      pooled.push_back(add_copy(own, lineup, scenario.measures().variables));
    } else {
      sums.add(lineup, own, variables);
    }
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
                .open_ended = own.open_ended,
                .is_question = own.is_question,
                .share = own.share,
                .pooled = pooled};
  if (id != own.id()) {
    const Indexed parts = split_index(id).value_or(Indexed{id, ""});
    metric.name = parts.name;
    metric.index = parts.index;
    metric.label.clear();
  }
  if (!pooled.empty()) {
    metric.variable = pooled[0];
    return metric;
  }
  if (!sums.per.readings.empty()) {
    if (own.kind != MetricKind::deviation) metric.kind = MetricKind::ratio;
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
  if (a.is_statistic()) return pairing;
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

}  // namespace alea
