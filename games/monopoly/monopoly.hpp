// The whole game of Monopoly, for two to eight seats.
//
// Tokens move as in `monopoly-turns`, with shuffled decks, and collect a salary on passing Go. A
// player who lands on an unowned property may buy it; otherwise it is auctioned. Landing on a
// rival's property costs rent, which rises with complete colours and buildings. At the end of a
// turn a player may trade, lift mortgages and build. One who cannot pay a debt even by selling and
// mortgaging is bankrupt, and the last one left wins. docs/monopoly.md lists what was chosen where
// the rule book leaves a choice.
#pragma once

#include <memory>
#include <vector>

#include "core/declaration.hpp"
#include "core/measures.hpp"
#include "games/monopoly/position.hpp"
#include "games/monopoly/style.hpp"

namespace alea {

struct Monopoly {
  static const Declaration& declaration();

  explicit Monopoly(const Setup& setup);

  Measures measures() const;

  const Board& board() const { return deeds->board; }
  int seats() const { return static_cast<int>(styles.size()); }

  std::shared_ptr<const monopoly::Deeds> deeds;
  monopoly::Position start;
  std::vector<monopoly::Style> styles;  // by seat

  int max_rounds;
  Money salary;
  Money jail_fine;
  Money jackpot_seed;
  bool trading;
  bool auctions;
  bool jackpot;
  bool double_salary;
  bool rent_in_jail;
  bool replace_cards;
};

}  // namespace alea
