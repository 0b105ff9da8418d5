// Sums over the chance nodes that lie between the open choices of a state space.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "games/custom/state_space.hpp"

namespace alea::exact {

class NextChoices {
 public:
  struct Reached {
    StateSpace::Id choice;
    double chance;
  };

  struct Next {
    double reward = 0;  // expected, on the way to those or to the end
    std::vector<Reached> choices;
  };

  using Reward = std::function<double(const Record& record, bool ends)>;

  NextChoices(const StateSpace& space, Reward reward);

  // The reference lasts. Throws TooLarge once the sums have taken too long.
  const Next& from(StateSpace::Id node) {
    if (known_[node] == nullptr) known_[node] = &found_.emplace_back(summed_from(node));
    return *known_[node];
  }

 private:
  Next summed_from(StateSpace::Id start);

  const StateSpace& space_;
  Reward reward_;
  std::vector<std::uint32_t> ranks_;  // by node; an edge leads to a lower one, unless it loops back
  std::vector<const Next*> known_;
  std::deque<Next> found_;
  std::uint64_t edges_followed_ = 0;
};

}  // namespace alea::exact
