// Finds the states from which a game cannot end.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "games/custom/state_space.hpp"

namespace alea {
namespace {

// Searches backwards from the ends. That needs the edges reversed, which takes as much memory
// again.
std::vector<bool> search_backwards(const StateSpace& space, std::vector<bool> can_end) {
  std::vector<std::uint32_t> first(space.nodes.size() + 1);
  for (const StateSpace::Id to : space.edges) ++first[to];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<StateSpace::Id> sources(space.edges.size());
  std::vector<StateSpace::Id> found;
  for (StateSpace::Id id = 0; id < space.nodes.size(); ++id) {
    for (const StateSpace::Id to : space.edges_of(id)) sources[--first[to]] = id;
    if (can_end[id]) found.push_back(id);
  }
  while (!found.empty()) {
    const StateSpace::Id id = found.back();
    found.pop_back();
    for (std::uint32_t at = first[id]; at < first[id + 1]; ++at) {
      if (can_end[sources[at]]) continue;
      can_end[sources[at]] = true;
      found.push_back(sources[at]);
    }
  }
  return can_end;
}

// Most edges lead to later nodes, so a few passes from the last node usually find them all.
std::vector<bool> nodes_that_can_end(const StateSpace& space) {
  constexpr int kMostPasses = 16;
  std::vector<bool> can_end(space.nodes.size());
  std::size_t left = can_end.size();
  const auto ends = [&](StateSpace::Id to) -> bool { return can_end[to]; };
  for (int pass = 0; pass < kMostPasses && left > 0; ++pass) {
    for (auto id = static_cast<StateSpace::Id>(can_end.size()); id-- > 0;) {
      const auto edges = space.edges_of(id);
      if (can_end[id] || (!edges.empty() && std::ranges::none_of(edges, ends))) continue;
      can_end[id] = true;
      --left;
    }
  }
  return left == 0 ? can_end : search_backwards(space, std::move(can_end));
}

}  // namespace

void refuse_endless_states(const StateSpace& space, const CustomGame& game) {
  if (space.listing.limit != StepLimit::none) return;
  const std::vector<bool> can_end = nodes_that_can_end(space);
  for (std::size_t state = 0; state < space.roots.size(); ++state) {
    if (can_end[space.roots[state]]) continue;
    const bool has_strategies = std::ranges::any_of(space.nodes, [](const StateSpace::Node& node) {
      return node.kind == StateSpace::Kind::decided || node.kind == StateSpace::Kind::mixed;
    });
    throw NeverEnds(fmt::format(
        "the game may never end: from {}, nothing leads to win(), lose() or finish(); mend the "
        "rules{}",
        game.state_text(space.start_of(state).state), has_strategies ? ", or the strategies" : ""));
  }
}

}  // namespace alea
