// One token going round a Monopoly board, with no money.
//
// A roll of two dice lands where the token rests once all cards are obeyed. Doubles roll again,
// and the third in a turn goes to jail unmoved. Going to jail ends the turn. In jail the token
// either pays and rolls as usual or tries for doubles; after the third failed try it moves by that
// roll. Cards are drawn with replacement.
#pragma once

#include "alea/model/board.hpp"
#include "alea/model/declaration.hpp"
#include "alea/model/measures.hpp"
#include "alea/model/policy.hpp"

namespace alea {

struct JailSituation {
  int tries;  // failed so far
};

// True to pay and leave.
using JailPolicy = Policy<JailSituation, bool>;
JailPolicy fixed_jail_policy(bool leaves);

struct MonopolyTurns {
  enum Variables : std::uint8_t {
    kPosition,
    kRolls,
    kLandings,  // the first of one variable for each square
  };

  static const Declaration& declaration();
  explicit MonopolyTurns(const Setup& setup);

  // A token of a whole game on this board.
  MonopolyTurns(Board given, int turns_played) : board(std::move(given)), turns(turns_played) {}
  Measures measures() const;

  static JailPolicy policy(const Strategy& strategy);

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
