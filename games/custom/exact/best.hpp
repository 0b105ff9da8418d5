// The best play in a user's game.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "alea/exact/minimax.hpp"
#include "alea/model/games/own/unfolding.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

// By the unfolding's nodes. Worths are as Scores::worth gives them.
struct SolvedGame {
  Unfolding all;
  BoundedPlay best;
};

inline constexpr const char* kTooManySeats = "with three or more seats no play is the best";

// Why no play can be called best; nothing if some can.
std::optional<std::string> why_no_best_play(const OwnGame& game);

// What each node adds to the worth that the solved strategies play for.
std::vector<double> aim_gains(const Graph& graph, const Scores& scores);

// Whether that worth tells the metric, as it tells win[1] in a game with no draws.
bool is_the_aim(const Metric& metric, const OwnGame& game);

// Whether the objective asks for nothing new. The headline need not be what the solved strategies
// play for, so naming it on purpose may.
inline bool is_as_usual(const Objective& objective, const OwnGame& game) {
  return objective.is_default && (!objective.is_explicit || is_the_aim(objective.metric, game));
}

// The seated policies, fit for any choices that one seat may make in place of its own. As it is
// seated, `best_response` knows only the states that the other strategy leads to.
std::vector<OwnPolicy> policies_facing(int seat, const OwnGame& game, const Setup& setup,
                                       std::vector<OwnPolicy> seats);

// Of all the seats.
std::shared_ptr<const SolvedGame> equilibrium_of(const OwnGame& game);

// Of one seat, while the others keep their policies.
std::shared_ptr<const SolvedGame> best_response(const OwnGame& game, std::vector<OwnPolicy> seats,
                                                int seat);

}  // namespace alea::exact
