#include "games/keeping/exact/values.hpp"

#include <algorithm>

#include "exact/advice.hpp"
#include "exact/flow.hpp"
#include "exact/valuation.hpp"

namespace alea::exact {

KeepValues::KeepValues(Turn turn, const TurnMdp& open, KeepPolicy policy, const KeepSituation& at,
                       std::vector<TurnMdp::Option> options)
    : turn_(std::move(turn)),
      open_(open),
      policy_(std::move(policy)),
      at_(at),
      options_(std::move(options)) {}

const Graph& KeepValues::played() const {
  if (!played_) {
    std::vector<KeptDice> keeps(options_.size());
    std::ranges::transform(options_, keeps.begin(), &TurnMdp::Option::keep);
    played_ = played_after(turn_, policy_, at_, keeps);
  }
  return *played_;
}

std::vector<Cell> KeepValues::own(const Metric& metric) const {
  return played_values(played(), metric);
}

std::vector<Cell> KeepValues::own(const RewardFunction& payoff) const {
  const Graph& graph = played();
  std::vector<double> rewards(graph.nodes.size());
  std::ranges::transform(graph.nodes, rewards.begin(),
                         [&](const Node& node) { return payoff(graph.records[node.record])[0]; });
  return played_values(graph, rewards);
}

std::vector<Cell> KeepValues::best(const RewardFunction& payoff, double sign) const {
  const BestPlay play = open_.optimiser().optimise(payoff);
  std::vector<Cell> cells(options_.size());
  std::ranges::transform(options_, cells.begin(), [&](const TurnMdp::Option& option) {
    return 0 + (sign * play.values[option.leads_to][0]);
  });
  return cells;
}

void KeepValues::add_to(Section& section, const Objective& objective) const {
  const OptionValues with_best_play = [&] {
    const std::vector<Cell> by_edge =
        best_values(open_.graph(), objective.metric, objective.sign(0), {open_.node_at(at_)});
    std::vector<Cell> cells(options_.size());
    std::ranges::transform(options_, cells.begin(),
                           [&](const TurnMdp::Option& option) { return by_edge[option.edge]; });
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
  const TurnMdp open(turn);
  const MetricGraph scored = metric_graph(open.graph(), metric);
  const double sign = objective.sign(0);
  const BoundedPlay solved = best_play(scored, sign);
  BestPlay best{std::vector<ValueTuple>(open.graph().nodes.size()),
                Choices(open.graph().nodes.size())};
  for (std::size_t id = 0; id < scored.positions.size(); ++id) {
    best.values[scored.positions[id].node] = {solved.values[id]};
    best.choices[scored.positions[id].node] = solved.choices[id];
  }
  Mistakes mistakes;
  open.add_mistakes(decisions_in(turn, policy, {}), best, 0, 1, "", mistakes);
  const MetricGraph played = metric_graph(turn_chain(turn, policy, {}), metric);
  const ByNode visits = expected_visits(played.graph);
  double own = 0;
  for (std::size_t id = 0; id < visits.size(); ++id) own += visits[id].value() * played.rewards[id];
  return mistakes.section(title, {metric.id(), own, 0 + (sign * solved.values[0])});
}

}  // namespace alea::exact
