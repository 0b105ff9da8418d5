#include "alea/app/compare/panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace alea::app {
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

// A metric that the config names by its seat's number stays that seat's.
std::string headline_compared(const Study& study) {
  const Metric& headline = study.headline();
  if (headline.kind == MetricKind::solved) {
    study.keys().refuse("metric", fmt::format("games do not measure {}, so they cannot compare it; "
                                              "choose another 'metric'",
                                              headline.id()));
  }
  const Settings& keys = study.keys();
  const bool follows = keys.has("metric") ? for_seat(keys.text("metric"), 0) != keys.text("metric")
                                          : is_by_seat(headline.name, study.declaration());
  return follows ? of_candidate(headline.id()) : headline.id();
}

Names metrics_compared(const Study& study) {
  Names ids = {headline_compared(study)};
  const auto add = [&](const std::string& id) {
    if (!find_name(id, ids)) ids.push_back(id);
  };
  const std::vector<Metric>& all = study.measures().metrics;
  for (const Metric& metric : all) {
    if (is_by_seat(metric.name, study.declaration())) add(of_candidate(metric.id()));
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

// A variable of the comparison, and what it adds up from the tables.
struct Sum {
  Variable variable;
  std::vector<sim::Reading> readings;
};

// One metric over all of an entrant's sittings.
struct SittingSums {
  Sum total;
  Sum per;  // what a ratio is divided by
  double offset = 0;

  void add(std::size_t table, const Metric& own, const std::vector<Variable>& variables) {
    using As = sim::Reading::As;
    if (own.kind == MetricKind::chance) {
      total.readings.push_back({table, own.variable, As::hit, own.from, own.to});
      ++total.variable.most;
      return;
    }
    const Variable& variable = variables[own.variable];
    const bool falls = own.scale < 0;
    total.readings.push_back(
        {table, own.variable, falls ? As::shortfall : As::value, 0, variable.most});
    total.variable.least += falls ? 0 : std::min<std::int64_t>(0, variable.least);
    total.variable.most += variable.most;
    total.variable.unit = variable.unit;
    total.variable.unbounded = variable.unbounded;
    offset +=
        own.offset + (falls ? own.scale * variable.unit * static_cast<double>(variable.most) : 0);
    if (own.kind == MetricKind::mean || !variable.per) return;
    per.readings.push_back({table, *variable.per});
    per.variable.most += variables[*variable.per].most;
  }
};

}  // namespace

Panel::Panel(Study& study, const Entrants& entrants)
    : parts_(entrants.all.size()), pairings_(entrants.pairs.size()) {
  const Names ids = metrics_compared(study);
  for (std::size_t e = 0; e < parts_.size(); ++e) {
    Part& part = parts_[e];
    part.begin = std::ssize(measures_.variables);
    for (const std::string& id : ids)
      part.metrics.push_back(add_metric(id, entrants.all[e], study));
    for (std::size_t pair = 0; pair < pairings_.size(); ++pair) {
      const auto [a, b] = entrants.pairs[pair];
      if (std::max(a, b) != e) continue;
      pairings_[pair] = add_pairing(parts_[a].metrics[0], parts_[b].metrics[0], pair);
    }
    part.end = std::ssize(measures_.variables);
  }
}

int Panel::add_variable(Variable variable, std::vector<sim::Reading> readings) {
  measures_.variables.push_back(std::move(variable));
  readings_.push_back(std::move(readings));
  return static_cast<int>(readings_.size() - 1);
}

// Every seat's member of a family has the same scale, but for its sign.
Metric Panel::add_metric(const std::string& id, const Entrant& entrant, Study& study) {
  SittingSums sums{.total = {{.name = id}}, .per = {{.name = id + " per"}}};
  Metric own;
  for (const auto [table, seat] : entrant.sittings) {
    own = study.request(for_seat(id, seat), {});
    sums.add(table, own, study.measures().variables);
  }

  const auto sittings = static_cast<double>(entrant.sittings.size());
  Metric metric{.name = own.name,
                .index = own.index,
                .label = own.label,
                .kind = own.kind,
                .from = 1,
                .to = 1,
                .scale = std::abs(own.scale),
                .offset = sums.offset / sittings,
                .open_ended = own.open_ended};
  if (id != own.id() && own.name.ends_with(']')) metric.name = of_candidate(own.name);
  if (id != metric.id()) metric.index = kCandidate;
  if (!sums.per.readings.empty()) {
    sums.total.variable.per = add_variable(sums.per.variable, sums.per.readings);
  } else if (own.kind == MetricKind::chance && sittings == 1) {
    sums.total.variable.bins = 2;
  } else {
    metric.kind = MetricKind::mean;
    metric.scale /= sittings;
  }
  metric.variable = add_variable(sums.total.variable, sums.total.readings);
  return metric;
}

validate::Pairing Panel::add_pairing(const Metric& a, const Metric& b, std::size_t number) {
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
                                     const std::vector<Solution>& by_table) {
  ExactValue mean{.weight = 0};
  for (const auto [table, seat] : entrant.sittings) {
    const auto found = by_table[table].metrics.find(for_seat(metric.id(), seat));
    if (found == by_table[table].metrics.end()) return std::nullopt;
    mean.value += found->second.weight * found->second.value;
    mean.weight += found->second.weight;
    mean.tolerance = std::max(mean.tolerance, found->second.tolerance);
  }
  mean.value /= mean.weight;
  return mean;
}

// Over several sittings only an upper bound is known, which is far too high for most games. So it
// is used only when the games' own variance cannot explain how far they are from the exact mean.
std::optional<double> variance_over(const Entrant& entrant, const Metric& metric,
                                    const std::vector<Solution>& by_table, const Measures& measures,
                                    const Tally& tally) {
  constexpr double kErrorsTooFar = 3;
  double deviation = 0;
  for (const auto [table, seat] : entrant.sittings) {
    const auto variance = by_table[table].variance_of(for_seat(metric.id(), seat));
    if (!variance) return std::nullopt;
    deviation += std::sqrt(*variance) / static_cast<double>(entrant.sittings.size());
  }
  if (entrant.sittings.size() == 1 || deviation == 0) return deviation * deviation;
  const auto seen = validate::estimate(metric, measures, tally);
  const auto exact = exact_over(entrant, metric, by_table);
  if (!seen || !exact) return std::nullopt;
  const double off = std::abs(seen->value - exact->value);
  const bool is_too_far = off > (kErrorsTooFar * seen->standard_error) + (1e-9 * deviation);
  if (is_too_far) return deviation * deviation;
  return seen->standard_error == 0 ? std::optional(0.0) : std::nullopt;
}

}  // namespace alea::app
