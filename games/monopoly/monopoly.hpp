// The whole game of Monopoly, for two to eight seats.
//
// Tokens move as in `monopoly-turns`, with shuffled decks. A property that is not bought is
// auctioned. A seat that ends its turn may trade, lift mortgages and build. One that cannot pay a
// debt even by selling and mortgaging is bankrupt, and the last one left wins. docs/monopoly.md
// lists what was chosen where the rule book leaves a choice.
#pragma once

#include <memory>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/games/monopoly/position.hpp"
#include "alea/model/games/monopoly/style.hpp"
#include "alea/model/measures.hpp"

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
