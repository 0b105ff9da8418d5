// Optimal play in a user's game.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/objective.hpp"
#include "exact/minimax.hpp"
#include "games/custom/state_space.hpp"

namespace alea::exact {

struct SolvedGame {
  StateSpace space;
  Choices choices;  // by node
  double value;     // at the start: the expected sum of Scores::reward
  double error;
  std::string note;  // may be empty
};

// The same for every node. Few callers need it, so it is computed again and not kept.
BoundedPlay all_values(const SolvedGame& solved, const Scores& scores);

CustomPolicy policy_of(const std::shared_ptr<const SolvedGame>& solved);

inline constexpr const char* kTooManySeats = "with three or more seats no play is the best";

// Why no play can be called best; nothing if some can.
std::optional<std::string> why_no_best_play(const CustomGame& game);

// The reward at each node.
std::vector<double> node_rewards(const Graph& graph, const Scores& scores);

// Whether the optimal value determines the metric, as it does win[1] in a game with no draws.
bool is_reward_metric(const Metric& metric, const CustomGame& game);

// Whether the default tables answer the objective. The headline metric need not be the one that the
// solved strategies optimise, so naming it explicitly may ask for more.
inline bool is_default_objective(const Objective& objective, const CustomGame& game) {
  return objective.is_default &&
         (!objective.is_explicit || is_reward_metric(objective.metric, game));
}

// The seats' policies, extended to every state that `seat` can reach by deviating. A seated
// `best_response` covers only the states that the other strategy reaches.
std::vector<CustomPolicy> policies_facing(int seat, const CustomGame& game, const Setup& setup,
                                          std::vector<CustomPolicy> seats);

// Optimal play for all seats.
std::shared_ptr<const SolvedGame> equilibrium_of(const CustomGame& game);

// Optimal play for one seat, while the others keep their policies.
std::shared_ptr<const SolvedGame> best_response(const CustomGame& game,
                                                std::vector<CustomPolicy> seats, int seat);

}  // namespace alea::exact
