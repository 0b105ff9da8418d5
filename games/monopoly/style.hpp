// The settings of a Monopoly strategy, and the presets that are built in.
#pragma once

#include <vector>

#include "core/declaration.hpp"
#include "games/monopoly/deeds.hpp"
#include "games/monopoly/overrides.hpp"

namespace alea::monopoly {

// The defaults are the `passive` strategy.
struct Style {
  Money reserve = 0;
  double bid_limit = 0;
  DeedSet wanted = 0;
  int build_to = 0;
  bool leaves_early = true;  // jail, until a rival has built
  bool leaves_late = true;
  bool trades = false;
  double power = 0;
  int horizon = 0;
  // Only `expert` changes these five. A loose deed is one that is in no complete set.
  int mortgage_to = 0;     // it mortgages loose deeds to build up to this level
  double credit = 0;       // the share of their mortgage value that it counts as cash, to buy deeds
  Money lift_reserve = 0;  // with less cash than this, it lifts none of their mortgages
  double rivalry = 1;      // how much it minds a set that a trade gives its partner
  double house_loss = 0.5;  // the share of a building's cost that is lost; they sell for half
  Overrides script;
};

std::vector<StrategyKind> strategy_kinds();

Style style_of(const Strategy& strategy, const Deeds& deeds);

}  // namespace alea::monopoly
