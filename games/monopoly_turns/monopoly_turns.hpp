// One token going round a Monopoly board for `turns` turns, with no money.
//
// The token moves by the sum of two dice and obeys any card that it draws; the square where it
// stops counts as the roll's landing. Doubles roll again, but the third in a turn goes straight to
// jail. Going to jail ends the turn. In jail the token either pays and rolls as usual, or tries for
// doubles; after the third failed try it moves by that roll. Cards are drawn with replacement.
#pragma once

#include "core/declaration.hpp"
#include "core/measures.hpp"
#include "core/policy.hpp"
#include "games/board/board.hpp"

namespace alea {

struct JailSituation {
  int tries;  // failed so far
};

// True to pay and leave.
using JailPolicy = Policy<JailSituation, bool>;
inline JailPolicy fixed_jail_policy(bool leaves) {
  return [leaves](const JailSituation& /*at*/, Rng& /*rng*/) { return leaves; };
}

struct MonopolyTurns {
  enum Variables : std::uint8_t {
    kPosition,
    kRolls,
    kLandings,  // the first of one variable for each square
  };

  static const Declaration& declaration();
  explicit MonopolyTurns(const Setup& setup);

  // The movement of one token in the whole game, on this board.
  MonopolyTurns(Board given, int turns_played) : board(std::move(given)), turns(turns_played) {}
  Measures measures() const;

  Board board;
  int turns;
  int sides = 6;
  int start = 0;
  bool doubles = true;
  bool go_to_jail = true;
  bool cards = true;
  bool jail_doubles_roll_again = false;
};

}  // namespace alea
