// A game with secrets in the sequence form. A seat's information set is all that it has observed
// and chosen so far.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "exact/sequence_form.hpp"
#include "games/custom/behavioural_strategy.hpp"
#include "games/custom/exact/payoff.hpp"

namespace alea::exact {

struct GameTree {
  // Of one information set.
  struct Example {
    StateSpace::Id choice;  // one of those in it
    double chance;          // that it comes up if its seat plays for that, where the other is fixed
  };

  InformationState state_of(int seat, std::size_t set) const {
    return {form.players[seat].sets[set].parent,
            observed->observations[examples[seat][set].choice]};
  }

  std::shared_ptr<const ObservedSpace> observed;
  Payoff payoff;
  SequenceForm form;  // its players are the seats; one that keeps its policy has no sets
  std::array<std::vector<Example>, 2> examples;
  double error = 0;  // of any value, from rounding and from games too rare to list
};

// The tree for the seats that are open and have no strategy yet, of at most two. If two are, it
// throws NotOpposed unless they are opposed. Throws TooLarge.
GameTree game_tree(const CustomGame& game, std::span<const CustomPolicy> seats);

class NotOpposed : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace alea::exact
