// What a solved strategy plays for in a game with secrets.
#pragma once

#include <optional>
#include <string>

#include "games/custom/state_space.hpp"

namespace alea::exact {

// Whether one seat gains just what the other loses, however the game goes.
bool are_opposed(const StateSpace& space, const Scores& scores);

// The first seat wants it high, and the second low.
struct Payoff {
  double of(Record record, bool ends, const Scores& scores) const;
  std::string name(int seat, const Scores& scores) const;

  // Between opposed seats it is Scores::reward. Otherwise only this seat's own total counts.
  std::optional<int> only_seat;
};

}  // namespace alea::exact
