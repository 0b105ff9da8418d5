// Evaluates two policies over a match of any length, by backward induction over its rounds.
#pragma once

#include <array>
#include <cstdlib>
#include <functional>
#include <vector>

#include "games/duel/exact/round.hpp"

namespace alea::exact {

// Values for the leads -reach..reach.
template <class T>
class ByLead {
 public:
  explicit ByLead(int reach = 0) : reach_(reach), values_((2 * reach) + 1) {}

  bool has(int lead) const { return std::abs(lead) <= reach_; }
  T& operator[](int lead) { return values_[lead + reach_]; }
  const T& operator[](int lead) const { return values_[lead + reach_]; }
  T or_zero(int lead) const { return has(lead) ? (*this)[lead] : T{}; }

 private:
  int reach_;
  std::vector<T> values_;
};

double steps_for_match_states(const Duel& game);

// The first seat's odds in one round.
Odds round_odds(const Duel& game, std::array<Player, 2>& players, MatchState at);

// The seat, from 0, that starts a round.
int starter_of(const Duel& game, int round);

// The largest lead that a round can begin with while the match is still open.
int widest_lead(const Duel& game, int round);

// Called with the first seat's match odds at the start of each round; `odds(lead)` takes any
// possible lead. The round after the last stands for the finished match.
using OddsObserver = std::function<void(int round, const std::function<Odds(int lead)>& odds)>;

// The first seat's odds in the whole match.
Odds match_odds(const Duel& game, std::array<Player, 2>& players, const Effort& effort,
                const OddsObserver& observe = {});

}  // namespace alea::exact
