#include "games/custom/exact/payoff.hpp"

#include <fmt/format.h>

namespace alea::exact {

// If all games have the same sum, then all ways to one node have the same sum so far.
bool are_opposed(const StateSpace& space, const Scores& scores) {
  const CustomMetric& metric = *scores.reward_metric();
  if (scores.seats() == 1 || !metric.by_seat || metric.name == kWinMetric) return true;
  std::vector<std::optional<std::int64_t>> sums(space.nodes.size());
  std::optional<std::int64_t> at_the_end;
  sums[0] = 0;
  for (std::vector<StateSpace::Id> waiting = {0}; !waiting.empty();) {
    const StateSpace::Id id = waiting.back();
    waiting.pop_back();
    const StateSpace::Node& node = space.nodes[id];
    std::int64_t sum = sums[id].value_or(0);
    for (int seat = 0; node.records() && seat < 2; ++seat)
      sum += amount_of(space.records[node.detail], scores.variable(metric, seat));
    if (node.kind == StateSpace::Kind::end && std::exchange(at_the_end, sum).value_or(sum) != sum)
      return false;
    for (const StateSpace::Id to : space.edges_of(id)) {
      if (!sums[to]) waiting.push_back(to);
      if (std::exchange(sums[to], sum).value_or(sum) != sum) return false;
    }
  }
  return true;
}

double Payoff::of(Record record, bool ends, const Scores& scores) const {
  if (only_seat) {
    const int other = scores.variable(*scores.reward_metric(), 1 - *only_seat);
    std::erase_if(record, [&](const Amount& amount) { return amount.variable == other; });
  }
  return scores.reward(record, ends);
}

std::string Payoff::name(int seat, const Scores& scores) const {
  return only_seat ? fmt::format("{}[{}]", scores.reward_metric()->name, seat + 1)
                   : scores.reward_name(seat);
}

}  // namespace alea::exact
