#pragma once

#include <string>

namespace alea::exact {

inline constexpr const char* kChoicesUnranked =
    "No exact solver can price these choices; `alea compare` measures what a change is worth.";

inline std::string jail_words(bool leaves) {
  return leaves ? "leaves at once" : "tries for doubles";
}

}  // namespace alea::exact
