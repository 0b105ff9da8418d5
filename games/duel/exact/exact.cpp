#include "games/duel/exact/exact.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "exact/distributions.hpp"
#include "exact/limits.hpp"
#include "games/duel/exact/match.hpp"

namespace alea::exact {
namespace {

// Fractions are not computed if their denominators could have more digits than this.
constexpr double kMostDigits = 150;

// The dice are independent, so the best policy for one die is best for any number.
DuelPolicy solo_policy(const Duel& game) {
  Duel one_die = game;
  one_die.dice = 1;
  const TurnMdp turn(turn_of(one_die));
  const KeepTable best = turn.table(turn.optimiser().optimise(sum_payoff).choices);
  std::vector<int> keep_from;
  for (int rolls_left = game.rolls - 1; rolls_left > 0; --rolls_left) {
    int face = 1;
    while (best.keep(turn.index(), {Hand{face}, rolls_left}).dice.none()) ++face;
    keep_from.push_back(face);
  }
  DuelPolicy policy = threshold_policy(keep_from);
  policy.digest.add_all(keep_from);
  return policy;
}

// Finds the policies of the strategies that must be solved. The seats share a solver and an
// equilibrium.
class DuelPolicyFinder {
 public:
  DuelPolicyFinder(const Duel& game, const Setup& setup) : game_(game), setup_(setup) {}

  DuelPolicy policy(int seat) {
    const Strategy& strategy = setup_.players[seat];
    const std::string& kind = strategy.kind;
    if (auto ready = game_.ready_policy(strategy)) return *ready;
    if (kind == "solo" || (kind == "optimal" && game_.seats == 1)) return solo_policy(game_);
    if (game_.seats == 1) {
      throw InputError(strategy.place, fmt::format("'{}' needs an opponent; use two seats, or "
                                                   "'solo' for a single turn",
                                                   kind));
    }
    if (kind == "optimal") return equilibrium().policies[seat];
    if (kind == "best_response") return best_response(seat);
    static const std::map<std::string, Stakes> stakes = {
        {"cautious", {1, 0}}, {"normal", {0.5, 0.5}}, {"bold", {0, 1}}};
    require_steps_for_policies(2);
    return round_by_round(solver(), stakes.at(kind));
  }

 private:
  // Call this before building the solver, which is itself slow.
  void require_steps_for_policies(int count) const {
    require_steps(count * round_cost(game_).steps_to_solve, {}, kSmallerDuel);
  }

  const RoundSolver& solver() {
    if (!solver_) solver_.emplace(game_);
    return *solver_;
  }

  const SolvedMatch& equilibrium() {
    if (!equilibrium_) {
      require_room_for_equilibrium(game_);
      equilibrium_ = solve_match(game_, solver(), std::nullopt);
    }
    return *equilibrium_;
  }

  DuelPolicy best_response(int seat) {
    const int other = 1 - seat;
    refuse_mutual_response(setup_, "optimal");
    // The last round needs three policies: for being ahead, level and behind.
    if (game_.rounds > 1) require_steps_for_policies(3);
    return solve_match(game_, solver(), Opponent{other, policy(other)}).policies[seat];
  }

  const Duel& game_;
  const Setup& setup_;
  std::optional<RoundSolver> solver_;
  std::optional<SolvedMatch> equilibrium_;
};

std::vector<Number> outcome_chances(const Duel& game, const std::vector<DuelPolicy>& policies,
                                    Effort effort) {
  const double digits = 2.0 * game.rounds * game.rolls * game.dice * std::log10(game.sides);
  effort.fractions = effort.fractions && digits <= kMostDigits;
  std::array<Player, 2> players = players_of(game, policies, effort);
  const Odds odds = match_odds(game, players, effort);
  std::vector<Number> chances(3);
  chances[Duel::kFirstSeatWins] = odds.win;
  chances[Duel::kDrawn] = odds.draw;
  chances[Duel::kSecondSeatWins] = odds.loss;
  return chances;
}

}  // namespace

std::vector<DuelPolicy> policies(const Duel& game, const Setup& setup) {
  DuelPolicyFinder finder(game, setup);
  std::vector<DuelPolicy> seated;
  seated.reserve(game.seats);
  for (int seat = 0; seat < game.seats; ++seat) seated.push_back(finder.policy(seat));
  return seated;
}

Digest digest_of(const std::vector<DuelPolicy>& policies) {
  Digest digest;
  for (const DuelPolicy& policy : policies) digest.add(policy.digest.value());
  return digest;
}

namespace {

// By the value of the game's one variable.
std::vector<Number> result_chances(const Duel& game, const std::vector<DuelPolicy>& policies,
                                   const Effort& effort) {
  return game.seats == 1 ? Player(game, policies[0], effort).sums({1, 0}, 0)
                         : outcome_chances(game, policies, effort);
}

}  // namespace

Solution solve(const Duel& game, const std::vector<DuelPolicy>& policies, const Measures& measures,
               const Effort& effort) {
  const std::vector<Number> chances = result_chances(game, policies, effort);
  return solution_of(measures, {{distribution_of(chances, measures.variables[Duel::kResult])}},
                     effort);
}

std::unique_ptr<JointSolver> joint_solver(const Duel& game, const std::vector<DuelPolicy>& policies,
                                          const Measures& /*measures*/, const Effort& effort) {
  JointDistribution all;
  for (std::int64_t result = 0; const Number& chance : result_chances(game, policies, effort))
    all.add(std::array{result++}, chance);
  return joint_solver(std::move(all));
}

}  // namespace alea::exact
