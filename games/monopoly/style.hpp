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
  Overrides script;
};

std::vector<StrategyKind> strategy_kinds();

Style style_of(const Strategy& strategy, const Deeds& deeds);

}  // namespace alea::monopoly
