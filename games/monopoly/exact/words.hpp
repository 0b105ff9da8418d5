#pragma once

#include <string>

#include "alea/model/games/monopoly.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

inline constexpr const char* kChoicesUnranked =
    "No exact solver can price these choices; `alea compare` measures what a change is worth.";

inline std::string unranked_text(const Monopoly& game, const Objective& objective) {
  const std::string id = objective.metric.id();
  if (id == game.measures().settled().headline) return kChoicesUnranked;
  return kChoicesUnranked + (" So nothing here is valued in " + id + " or in any other metric.");
}

inline std::string jail_words(bool leaves) {
  return leaves ? "leaves at once" : "tries for doubles";
}

}  // namespace alea::exact
