// What each property earns from a rival in endless play, with cards replaced.
#pragma once

#include <vector>

#include "alea/exact/games/monopoly/movement.hpp"
#include "alea/model/games/monopoly/counts.hpp"
#include "alea/model/games/monopoly/player.hpp"

namespace alea::exact {

class Earnings {
 public:
  Earnings(const monopoly::Deeds& deeds, bool leaves_jail);

  // Of all rolls.
  double share(int square) const { return shares_[square]; }

  const monopoly::Footfall& footfall() const { return footfall_; }

  // In one turn of one rival.
  double rent(int deed, const monopoly::Stage& stage) const;

  // Of the deed and its buildings.
  double cost(int deed, const monopoly::Stage& stage) const;

 private:
  const monopoly::Deeds& deeds_;
  std::vector<double> shares_;
  monopoly::Footfall footfall_;
  std::vector<double> rents_set_by_cards_;
};

}  // namespace alea::exact
