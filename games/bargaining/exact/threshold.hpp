#pragma once

#include <cmath>

#include "alea/exact/games/bargaining/axioms.hpp"
#include "alea/model/games/bargaining.hpp"

namespace alea::exact {

inline constexpr double kDigit = 1e-9;  // the finest that a share is shown or compared

inline double rounded(double share) { return std::round(share / kDigit) * kDigit; }

// The least share that the seat accepts, when `luck` goes as it does first.
inline double threshold_of(const Negotiator& negotiator, int seat, int round) {
  return rounded(bisect(0, 1, [&](double offered) {
    EveryCourse luck;
    return negotiator.respond({seat, round, offered}, luck) != Reply::accept;
  }));
}

}  // namespace alea::exact
