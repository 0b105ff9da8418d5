// The settings of a Monopoly strategy, and the presets that are built in.
#pragma once

#include <optional>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/games/monopoly/deeds.hpp"
#include "alea/model/games/monopoly/overrides.hpp"

namespace alea::monopoly {

// As it stands, this is `passive`.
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
