#include "alea/exact/evaluate.hpp"

#include <algorithm>
#include <cmath>

#include "alea/exact/counting.hpp"
#include "alea/exact/flow.hpp"
#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

// Beyond this, fractions take seconds and are never short.
constexpr std::size_t kMostEdgesInFractions = 2'000'000;

// When one period moves no more than this much probability, the game has forgotten its start.
constexpr double kSettled = 1e-14;

Number one_for(const Graph& graph, const Effort& effort) {
  return Number::one(effort.fractions && graph.edges.size() <= kMostEdgesInFractions);
}

// Which variables are added to during a game, and not only at its end.
std::vector<bool> running_variables(const Graph& graph, std::size_t variables) {
  std::vector<bool> running(variables);
  for (const Node& node : graph.nodes) {
    if (!node.records_visits()) continue;
    for (const Amount& amount : graph.records[node.record]) running[amount.variable] = true;
  }
  return running;
}

// How often each record is made, and the expected value that each variable had just before.
struct Ledger {
  Ledger(std::size_t records, std::size_t variables)
      : made(records), endings(records), before(variables) {}

  std::vector<Number> made;
  std::vector<Number> endings;              // the part of `made` that ended games
  std::vector<std::vector<double>> before;  // [variable][record]; empty for one that is always 0
};

// Follows the probability, and with it each running variable's expected value so far, through one
// period of the clock after another. A game with no clock has one period.
class Periods {
 public:
  Periods(const Graph& graph, std::span<const Variable> variables, const Effort& effort)
      : graph_(graph),
        variables_(variables),
        flow_(graph, ticks_of(graph), one_for(graph, effort), effort),
        mass_(graph.nodes.size()),
        ledger_(graph.records.size(), variables.size()) {
    if (flow_.traps()) throw NeverEnds("some games never end; change the rules or the strategy");
    mass_[0] = one_for(graph, effort);
    const std::vector<bool> running = running_variables(graph, variables.size());
    for (int v = 0; v < std::ssize(variables) && effort.variances; ++v) {
      if (!running[v]) continue;
      carried_.push_back({v, ByNode(graph.nodes.size())});
      ledger_.before[v].resize(graph.records.size());
    }
  }

  double steps_in_a_period() const {
    return static_cast<double>((graph_.edges.size() + graph_.nodes.size()) * (carried_.size() + 1));
  }

  // Returns how much the probability at the ticks has changed.
  double play_period() {
    Flow::Passage passage = flow_.forward(mass_);
    double change = 0;
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      change += std::abs(passage.held[id].value() - mass_[id].value());
      if (node.ends() || node.records_visits()) ledger_.made[node.record] += passage.visits[id];
      if (node.ends()) ledger_.endings[node.record] += passage.visits[id];
    }
    for (Carried& carried : carried_) carry(carried, passage.visits);
    mass_ = std::move(passage.held);
    return change;
  }

  // The laws if the clock ran out now. Histograms count only what endings record.
  std::vector<Law> laws() const {
    Ledger ledger = ledger_;
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (!node.tick) continue;
      ledger.made[node.record] += mass_[id];
      ledger.endings[node.record] += mass_[id];
      for (const auto& [v, so_far] : carried_) ledger.before[v][node.record] += so_far[id].value();
    }
    std::vector<Law> laws;
    laws.reserve(variables_.size());
    for (int v = 0; v < std::ssize(variables_); ++v) laws.push_back(law(ledger, v));
    for (int v = 0; v < std::ssize(variables_); ++v) {
      const auto centred = [&](int other) {
        return mean_product(ledger, v, other) - (laws[v].mean.value() * laws[other].mean.value());
      };
      laws[v].variance = centred(v);
      if (const auto per = variables_[v].per) laws[v].covariance = centred(*per);
    }
    return laws;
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
    Flow::Passage passage = flow_.forward(std::move(carried.so_far));
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (!node.ends() && !node.records_visits()) continue;
      ledger_.before[carried.variable][node.record] += passage.visits[id].value() - added(id);
    }
    carried.so_far = std::move(passage.held);
  }

  Law law(const Ledger& ledger, int v) const {
    Law law{.histogram = std::vector<Number>(variables_[v].bins + 1)};
    for (std::size_t record = 0; record < graph_.records.size(); ++record) {
      const std::int64_t amount = amount_of(graph_.records[record], v);
      if (amount != 0) law.mean += ledger.made[record] * amount;
      law.histogram[variables_[v].bin(amount)] += ledger.endings[record];
    }
    return law;
  }

  // Adding a to x and b to y adds a*y + b*x + a*b to their product.
  double mean_product(const Ledger& ledger, int x, int y) const {
    double product = 0;
    for (std::size_t record = 0; record < graph_.records.size(); ++record) {
      const auto before = [&](int v) {
        return ledger.before[v].empty() ? 0 : ledger.before[v][record];
      };
      const auto a = static_cast<double>(amount_of(graph_.records[record], x));
      const auto b = static_cast<double>(amount_of(graph_.records[record], y));
      product += (a * before(y)) + (b * before(x)) + (a * b * ledger.made[record].value());
    }
    return product;
  }

  const Graph& graph_;
  std::span<const Variable> variables_;
  Flow flow_;
  ByNode mass_;
  std::vector<Carried> carried_;
  Ledger ledger_;
};

// Once a game has forgotten its start, means and covariances grow by the same amount each period.
void extend(std::vector<Law>& laws, const std::vector<Law>& earlier, double times) {
  for (std::size_t v = 0; v < laws.size(); ++v) {
    Law& law = laws[v];
    const Number growth = law.mean - earlier[v].mean;
    law.mean += growth * Number::floating(times);
    law.variance += (law.variance - earlier[v].variance) * times;
    law.covariance += (law.covariance - earlier[v].covariance) * times;
  }
}

Laws play_out(Periods& game, std::uint32_t periods, const std::vector<bool>& running,
              const Effort& effort) {
  std::uint32_t settled_at = 0;
  std::vector<Law> when_settled;
  for (std::uint32_t period = 1; period <= periods; ++period) {
    require_steps(period * game.steps_in_a_period(), effort, "make the game shorter");
    if (game.play_period() < kSettled && settled_at == 0) {
      settled_at = period;
      when_settled = game.laws();
    }
    if (period == 2 * settled_at && period < periods) {
      Laws laws{game.laws(), kSettled};
      // A variable that only endings record has stopped changing.
      for (std::size_t v = 0; v < running.size(); ++v) {
        if (!running[v]) when_settled[v] = laws.of[v];
      }
      extend(laws.of, when_settled, static_cast<double>(periods - period) / settled_at);
      return laws;
    }
  }
  return {game.laws()};
}

}  // namespace

bool always_ends(const Graph& graph) {
  return !Flow(graph, ticks_of(graph), Number::floating(1)).traps();
}

Laws evaluate(const Graph& graph, std::span<const Variable> variables, const Effort& effort) {
  const std::vector<bool> running = running_variables(graph, variables.size());
  Periods game(graph, variables, effort);
  Laws laws = play_out(game, std::max(graph.clock, 1U), running, effort);

  std::vector<int> counted;
  for (int v = 0; v < std::ssize(variables); ++v) {
    if (running[v] && variables[v].bins > 0) counted.push_back(v);
  }
  Effort each = effort;
  each.most_steps /= std::max(1.0, static_cast<double>(counted.size()));
  for (const int v : counted) {
    laws.of[v].histogram = count_histogram(graph, v, variables[v], one_for(graph, effort), each);
  }
  return laws;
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
