// What the options of a choice in a user's game are worth when the seated strategies play on.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/games/own/unfolding.hpp"

namespace alea::exact {

// Values the edges of the first node of a graph with no open choices.
using GraphValues = std::function<std::vector<Cell>(const Graph&)>;

// `all` has every seat open. The strategies are asked about all that can follow an option, even
// where their own play never leads.
class PlayAfter {
 public:
  PlayAfter(const OwnGame& game, const Unfolding& all, std::vector<OwnPolicy> seats)
      : game_(game), all_(all), seats_(std::move(seats)) {}

  // A cell for each of the choice's options. If a strategy fails after one, its cell says so, and
  // `failure` has the first such error.
  std::vector<Cell> values(Unfolding::Id choice, const GraphValues& values_of);

  const std::optional<InputError>& failure() const { return failure_; }

 private:
  Graph graph_from(std::span<const Unfolding::Id> options);
  std::span<const Unfolding::Id> edges_taken(Unfolding::Id id);

  const OwnGame& game_;
  const Unfolding& all_;
  std::vector<OwnPolicy> seats_;
  std::unordered_map<Unfolding::Id, std::uint32_t> taken_;
  std::optional<InputError> failure_;
};

}  // namespace alea::exact
