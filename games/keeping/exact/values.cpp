#include "alea/exact/games/keeping/values.hpp"

#include <algorithm>

#include "alea/exact/advice.hpp"
#include "alea/exact/flow.hpp"
#include "alea/exact/valuation.hpp"

namespace alea::exact {
namespace {

double mean_gain(const MetricGraph& scored) {
  const ByNode visits = mean_visits(scored.graph);
  double sum = 0;
  for (std::size_t id = 0; id < visits.size(); ++id) sum += visits[id].value() * scored.gains[id];
  return sum;
}

}  // namespace

KeepValues::KeepValues(Turn turn, const OpenTurn& open, KeepPolicy policy, const KeepSituation& at,
                       std::vector<OpenTurn::Option> options)
    : turn_(std::move(turn)),
      open_(open),
      policy_(std::move(policy)),
      at_(at),
      options_(std::move(options)) {}

const Graph& KeepValues::played() const {
  if (!played_) {
    std::vector<KeptDice> keeps(options_.size());
    std::ranges::transform(options_, keeps.begin(), &OpenTurn::Option::keep);
    played_ = played_after(turn_, policy_, at_, keeps);
  }
  return *played_;
}

std::vector<Cell> KeepValues::own(const Metric& metric) const {
  return played_values(played(), metric);
}

std::vector<Cell> KeepValues::own(const Payoff& payoff) const {
  const Graph& graph = played();
  std::vector<double> gains(graph.nodes.size());
  std::ranges::transform(graph.nodes, gains.begin(),
                         [&](const Node& node) { return payoff(graph.records[node.record])[0]; });
  return played_values(graph, gains);
}

std::vector<Cell> KeepValues::best(const Payoff& payoff, double sign) const {
  const BestPlay play = open_.optimiser().optimise(payoff);
  std::vector<Cell> cells(options_.size());
  std::ranges::transform(options_, cells.begin(), [&](const OpenTurn::Option& option) {
    return 0 + (sign * play.worth[option.leads_to][0]);
  });
  return cells;
}

void KeepValues::add_to(Section& section, const Objective& objective) const {
  const OptionValues with_best_play = [&] {
    const std::vector<Cell> by_edge =
        best_values(open_.graph(), objective.metric, objective.sign(0), {open_.node_at(at_)});
    std::vector<Cell> cells(options_.size());
    std::ranges::transform(options_, cells.begin(),
                           [&](const OpenTurn::Option& option) { return by_edge[option.edge]; });
    return cells;
  };
  add_objective(section, objective, 0, with_best_play, [&] { return own(objective.metric); });
}

Section keep_mistakes(const Turn& turn, const KeepPolicy& policy, const Objective& objective,
                      const std::string& title) {
  const Metric& metric = objective.metric;
  if (metric.kind == MetricKind::chance && amount_of(turn.each_roll, metric.variable) != 0) {
    throw InputError(
        "with unlimited rolls a situation does not say how many were made; limit 'rolls'");
  }
  const OpenTurn open(turn);
  const MetricGraph scored = metric_graph(open.graph(), metric);
  const double sign = objective.sign(0);
  const BoundedPlay solved = best_play(scored, sign);
  BestPlay best{std::vector<Worth>(open.graph().nodes.size()), Choices(open.graph().nodes.size())};
  for (std::size_t id = 0; id < scored.positions.size(); ++id) {
    best.worth[scored.positions[id].node] = {solved.worth[id]};
    best.choices[scored.positions[id].node] = solved.choices[id];
  }
  Mistakes mistakes;
  open.add_mistakes(decisions_in(turn, policy, {}), best, 0, 1, "", mistakes);
  const double own = mean_gain(metric_graph(played_turn(turn, policy, {}), metric));
  return mistakes.section(title, {metric.id(), own, 0 + (sign * solved.worth[0])});
}

}  // namespace alea::exact
