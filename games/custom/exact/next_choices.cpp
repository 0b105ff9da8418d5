#include "games/custom/exact/next_choices.hpp"

#include <map>

namespace alea::exact {
namespace {

constexpr std::uint64_t kMostEdgesFollowed = 60'000'000;
// Probability goes round a loop until so little is left. All that is dropped is below rounding.
constexpr double kLeftInALoop = 1e-24;

std::vector<std::uint32_t> postorder_of(const StateSpace& space) {
  std::vector<std::uint32_t> ranks(space.nodes.size());
  std::vector<bool> is_seen(space.nodes.size());
  std::vector<std::pair<StateSpace::Id, std::uint32_t>> path = {{0, 0}};
  is_seen[0] = true;
  for (std::uint32_t rank = 0; !path.empty();) {
    auto& [id, edge] = path.back();
    if (edge == space.nodes[id].edge_count) {
      ranks[id] = rank++;
      path.pop_back();
    } else if (const StateSpace::Id to = space.edges_of(id)[edge++]; !is_seen[to]) {
      is_seen[to] = true;
      path.emplace_back(to, 0);
    }
  }
  return ranks;
}

}  // namespace

NextChoices::NextChoices(const StateSpace& space, Reward reward)
    : space_(space),
      reward_(std::move(reward)),
      ranks_(postorder_of(space)),
      known_(space.nodes.size()) {}

// Taking the highest rank first, a node outside any loop is passed only once.
NextChoices::Next NextChoices::summed_from(StateSpace::Id start) {
  Next next;
  std::map<StateSpace::Id, double> choices;
  std::map<std::uint32_t, Reached, std::greater<>> waiting = {{ranks_[start], {start, 1}}};
  while (!waiting.empty()) {
    const auto [id, chance] = waiting.extract(waiting.begin()).mapped();
    const StateSpace::Node& node = space_.nodes[id];
    if (node.kind == StateSpace::Kind::open) {
      choices[id] += chance;
      continue;
    }
    if (node.records())
      next.reward += chance * reward_(space_.records[node.detail], node.edge_count == 0);
    for (std::size_t edge = 0; const StateSpace::Id to : space_.edges_of(id)) {
      const double share = node.has_lottery() ? space_.lotteries[node.detail].chances[edge++]
                                              : 1.0 / node.edge_count;
      if (ranks_[to] >= ranks_[id] && chance < kLeftInALoop) continue;
      waiting.try_emplace(ranks_[to], Reached{to, 0}).first->second.chance += chance * share;
    }
    edges_followed_ += node.edge_count;
    if (edges_followed_ > kMostEdgesFollowed)
      throw TooLarge("too large to solve: too much is rolled between one choice and the next");
    throw_if_stopped();
  }
  next.choices.reserve(choices.size());
  for (const auto& [id, chance] : choices) next.choices.push_back({id, chance});
  return next;
}

}  // namespace alea::exact
