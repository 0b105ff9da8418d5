#include "alea/exact/games/own/play_after.hpp"

#include "alea/exact/games/own/played.hpp"

namespace alea::exact {

std::span<const Unfolding::Id> PlayAfter::edges_taken(Unfolding::Id id) {
  const Unfolding::Node& node = all_.nodes[id];
  if (!node.is_choice() || !seats_[node.seat].choose) return all_.edges_of(id);
  if (!taken_.contains(id)) taken_.emplace(id, option_taken(game_, all_, id, seats_[node.seat]));
  return all_.edges_of(id).subspan(taken_.at(id), 1);
}

Graph PlayAfter::graph_from(std::span<const Unfolding::Id> options) {
  constexpr Unfolding::Id kGivenChoice = ~Unfolding::Id{0};
  using Built = GraphBuilder<Unfolding::Id>;
  return Built(kGivenChoice,
               [&](Unfolding::Id id, Built& graph) {
                 const bool is_given = id == kGivenChoice;
                 if (!is_given && all_.nodes[id].records())
                   graph.record(all_.records[all_.nodes[id].detail]);
                 for (const Unfolding::Id to : is_given ? options : edges_taken(id))
                   graph.chance(to);
               })
      .take();
}

std::vector<Cell> PlayAfter::values(Unfolding::Id choice, const GraphValues& values_of) {
  const auto graph_unless_it_fails = [&](std::span<const Unfolding::Id> options) {
    try {
      return std::optional(graph_from(options));
    } catch (const InputError& error) {
      if (!failure_) failure_ = error;
      return std::optional<Graph>();
    }
  };
  if (const auto graph = graph_unless_it_fails(all_.edges_of(choice))) return values_of(*graph);
  std::vector<Cell> cells;
  for (const Unfolding::Id& option : all_.edges_of(choice)) {
    const auto graph = graph_unless_it_fails({&option, 1});
    cells.push_back(graph ? values_of(*graph)[0] : "a strategy fails");
  }
  return cells;
}

}  // namespace alea::exact
