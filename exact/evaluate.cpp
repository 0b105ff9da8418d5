#include "exact/evaluate.hpp"

#include <algorithm>
#include <cmath>

#include "exact/flow.hpp"
#include "exact/limits.hpp"
#include "exact/single_pass.hpp"

namespace alea::exact {
namespace {

// Beyond this, fractions take seconds and are never short.
constexpr std::size_t kMostEdgesInFractions = 2'000'000;

// The state distribution counts as stationary once a period changes it by less than this.
constexpr double kStationary = 1e-14;

Number one_for(const Graph& graph, const Effort& effort) {
  return Number::one(effort.fractions && graph.edges.size() <= kMostEdgesInFractions);
}

// Which variables are added to during a game, and not only at its end.
std::vector<bool> running_variables(const Graph& graph, std::size_t variables) {
  std::vector<bool> running(variables);
  for (const Node& node : graph.nodes) {
    if (!node.records_visits()) continue;
    for (const Amount& amount : graph.records[node.record]) {
      if (!amount.is_point()) running[amount.variable] = true;
    }
  }
  return running;
}

// The expected count of each record, and each variable's expected value just before it.
struct RecordCounts {
  RecordCounts(std::size_t records, std::size_t variables)
      : made(records), endings(records), before(variables) {}

  void add(const Graph& graph, const ByNode& visits) {
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node& node = graph.nodes[id];
      if (node.ends() || node.records_visits()) made[node.record] += visits[id];
      if (node.ends()) endings[node.record] += visits[id];
    }
  }

  std::vector<Number> made;
  std::vector<Number> endings;              // the part of `made` that ended games
  std::vector<std::vector<double>> before;  // [variable][record]; empty for one that is always 0
};

Distribution distribution_of_variable(const RecordCounts& counts, const Graph& graph,
                                      std::span<const Variable> variables, int v) {
  Distribution distribution{.histogram = std::vector<Number>(variables[v].bins + 1)};
  for (std::size_t record = 0; record < graph.records.size(); ++record) {
    const std::int64_t amount = amount_of(graph.records[record], v);
    if (amount != 0) distribution.mean += counts.made[record] * amount;
    distribution.histogram[variables[v].bin(amount)] += counts.endings[record];
  }
  return distribution;
}

// Adding a to x and b to y adds a*y + b*x + a*b to their product.
double mean_product(const RecordCounts& counts, const Graph& graph, int x, int y) {
  double product = 0;
  for (std::size_t record = 0; record < graph.records.size(); ++record) {
    const auto before = [&](int v) {
      return counts.before[v].empty() ? 0 : counts.before[v][record];
    };
    const auto a = static_cast<double>(amount_of(graph.records[record], x));
    const auto b = static_cast<double>(amount_of(graph.records[record], y));
    product += (a * before(y)) + (b * before(x)) + (a * b * counts.made[record].value());
  }
  return product;
}

std::vector<Distribution> distributions_of(const RecordCounts& counts, const Graph& graph,
                                           std::span<const Variable> variables) {
  std::vector<Distribution> distributions;
  distributions.reserve(variables.size());
  for (int v = 0; v < std::ssize(variables); ++v)
    distributions.push_back(distribution_of_variable(counts, graph, variables, v));
  for (int v = 0; v < std::ssize(variables); ++v) {
    const auto centred = [&](int other) {
      return mean_product(counts, graph, v, other) -
             (distributions[v].mean.value() * distributions[other].mean.value());
    };
    distributions[v].variance = centred(v);
    if (const auto per = variables[v].per) distributions[v].covariance = centred(*per);
  }
  return distributions;
}

// Propagates the state distribution, and each running variable's expected value so far, one period
// of the clock at a time. A game with no clock has one period.
class ForwardPass {
 public:
  ForwardPass(const Graph& graph, std::span<const Variable> variables, const Effort& effort)
      : graph_(graph),
        variables_(variables),
        flow_(graph, ticks_of(graph), one_for(graph, effort), effort),
        mass_(graph.nodes.size()),
        counts_(graph.records.size(), variables.size()) {
    if (flow_.has_closed_class()) refuse_closed_class();
    mass_[0] = one_for(graph, effort);
    const std::vector<bool> running = running_variables(graph, variables.size());
    for (int v = 0; v < std::ssize(variables) && effort.variances; ++v) {
      if (!running[v]) continue;
      carried_.push_back({v, ByNode(graph.nodes.size())});
      counts_.before[v].resize(graph.records.size());
    }
  }

  double steps_in_a_period() const {
    return static_cast<double>((graph_.edges.size() + graph_.nodes.size()) * (carried_.size() + 1));
  }

  // Returns how much the probability at the ticks has changed.
  double play_period() {
    Flow::Occupancy occupancy = flow_.forward(mass_);
    double change = 0;
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      change += std::abs(occupancy.absorbed[id].value() - mass_[id].value());
    }
    counts_.add(graph_, occupancy.visits);
    for (Carried& carried : carried_) carry(carried, occupancy.visits);
    mass_ = std::move(occupancy.absorbed);
    return change;
  }

  // The distributions if the clock ran out now. Histograms count only what endings record.
  std::vector<Distribution> distributions() const {
    RecordCounts counts = counts_;
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (!node.tick) continue;
      counts.made[node.record] += mass_[id];
      counts.endings[node.record] += mass_[id];
      for (const auto& [v, so_far] : carried_) counts.before[v][node.record] += so_far[id].value();
    }
    return distributions_of(counts, graph_, variables_);
  }

 private:
  struct Carried {
    int variable;
    ByNode so_far;  // at each tick: the variable's value, weighted by the chance of being there
  };

  void carry(Carried& carried, const ByNode& visits) {
    const auto added = [&](NodeId id) {
      const Node& node = graph_.nodes[id];
      if (!node.records_visits()) return 0.0;
      const std::int64_t amount = amount_of(graph_.records[node.record], carried.variable);
      return visits[id].value() * static_cast<double>(amount);
    };
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      carried.so_far[id] += Number::floating(added(id));
    }
    Flow::Occupancy occupancy = flow_.forward(std::move(carried.so_far));
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (!node.ends() && !node.records_visits()) continue;
      counts_.before[carried.variable][node.record] += occupancy.visits[id].value() - added(id);
    }
    carried.so_far = std::move(occupancy.absorbed);
  }

  const Graph& graph_;
  std::span<const Variable> variables_;
  Flow flow_;
  ByNode mass_;
  std::vector<Carried> carried_;
  RecordCounts counts_;
};

// In the stationary regime, means and covariances grow by the same amount each period.
void extrapolate(std::vector<Distribution>& distributions, const std::vector<Distribution>& earlier,
                 double times) {
  for (std::size_t v = 0; v < distributions.size(); ++v) {
    Distribution& distribution = distributions[v];
    const Number growth = distribution.mean - earlier[v].mean;
    distribution.mean += growth * Number::floating(times);
    distribution.variance += (distribution.variance - earlier[v].variance) * times;
    distribution.covariance += (distribution.covariance - earlier[v].covariance) * times;
  }
}

Distributions play_out(ForwardPass& game, std::uint32_t periods, const std::vector<bool>& running,
                       const Effort& effort) {
  std::uint32_t stationary_at = 0;
  std::vector<Distribution> when_stationary;
  for (std::uint32_t period = 1; period <= periods; ++period) {
    require_steps(period * game.steps_in_a_period(), effort, "make the game shorter");
    if (game.play_period() < kStationary && stationary_at == 0) {
      stationary_at = period;
      when_stationary = game.distributions();
    }
    if (period == 2 * stationary_at && period < periods) {
      Distributions distributions{game.distributions(), kStationary};
      // A variable that only endings record has stopped changing.
      for (std::size_t v = 0; v < running.size(); ++v) {
        if (!running[v]) when_stationary[v] = distributions.of[v];
      }
      extrapolate(distributions.of, when_stationary,
                  static_cast<double>(periods - period) / stationary_at);
      return distributions;
    }
  }
  return {game.distributions()};
}

Distributions moments_of(const Graph& graph, std::span<const Variable> variables,
                         const std::vector<bool>& running, const Effort& effort) {
  constexpr std::size_t kNodesOfALargeGraph = 100'000;
  const bool takes_one_pass = graph.clock == 0 && std::ranges::none_of(graph.nodes, &Node::tick) &&
                              (!effort.variances || std::ranges::count(running, true) == 0);
  if (!takes_one_pass || graph.nodes.size() < kNodesOfALargeGraph) {
    ForwardPass game(graph, variables, effort);
    return play_out(game, std::max(graph.clock, 1U), running, effort);
  }
  require_steps(static_cast<double>(graph.edges.size() + graph.nodes.size()), effort,
                "make the game shorter");
  RecordCounts counts(graph.records.size(), variables.size());
  counts.add(graph, visits_in_one_pass(graph, one_for(graph, effort), effort));
  return {distributions_of(counts, graph, variables)};
}

}  // namespace

bool always_ends(const Graph& graph) {
  return !Flow(graph, ticks_of(graph), Number::floating(1)).has_closed_class();
}

Distributions evaluate(const Graph& graph, std::span<const Variable> variables,
                       const Effort& effort) {
  const std::vector<bool> running = running_variables(graph, variables.size());
  Distributions distributions = moments_of(graph, variables, running, effort);

  std::vector<int> counted;
  for (int v = 0; v < std::ssize(variables); ++v) {
    if (running[v] && variables[v].bins > 0) counted.push_back(v);
  }
  Effort each = effort;
  each.most_steps /= std::max(1.0, static_cast<double>(counted.size()));
  for (const int v : counted) {
    distributions.of[v].histogram =
        count_histogram(graph, v, variables[v], one_for(graph, effort), each);
  }
  return distributions;
}

LongRun long_run(const Graph& graph, std::span<const Variable> variables, const Effort& effort) {
  const ByNode rates =
      Flow(graph, std::vector<bool>(graph.nodes.size()), one_for(graph, effort), effort).long_run();
  LongRun limit{.rates = std::vector<Number>(variables.size())};
  for (const Variable& variable : variables) limit.endings.emplace_back(variable.bins + 1);
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    const Record& record = graph.records[node.record];
    if (node.records_visits()) {
      for (const auto& [v, amount] : record) limit.rates[v] += rates[id] * amount;
    }
    for (int v = 0; v < std::ssize(variables) && node.tick; ++v) {
      limit.endings[v][variables[v].bin(amount_of(record, v))] += rates[id];
    }
  }
  return limit;
}

}  // namespace alea::exact
