#include "exact/zero_sum.hpp"

#include <algorithm>

#include "core/context.hpp"
#include "exact/discounted_cfr.hpp"
#include "exact/sequence_lp.hpp"

namespace alea::exact {
namespace {

// Past these, the simplex method is the slower one. It also cannot be interrupted.
constexpr std::size_t kMostSequencesOfAProgram = 4000;
constexpr std::size_t kMostPayoffsOfAProgram = 30'000;

// An average keeps a trace of every option that was ever tried. Without those, a strategy is easier
// to read and to play, and often better.
void drop_rare_options(const SequenceForm& game, Profile& profile) {
  for (const int player : {0, 1}) {
    for (const double least : {1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8}) {
      if (profile.improve(
              game, player,
              without_rare_options(game.players[player], profile.behaviours[player], least)))
        break;
    }
  }
}

}  // namespace

ZeroSumSolution minimise_regret(const SequenceForm& game, StoppingRule rule,
                                const ReportProfile& report) {
  // Finding the bounds costs several iterations, so it is done ever more seldom.
  constexpr int kFewestBetweenChecks = 20;
  constexpr int kMostBetweenChecks = 200;
  DiscountedCfr cfr(game);
  ZeroSumSolution best = {.method = ZeroSumSolution::Method::regret_minimisation};
  for (;;) {
    const int more = std::clamp(cfr.iterations() / 8, kFewestBetweenChecks, kMostBetweenChecks);
    const int until = std::min(rule.iterations, cfr.iterations() + more);
    try {
      while (cfr.iterations() < until && !is_stop_requested()) cfr.iterate();
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): any plans give true bounds
    }
    for (const int player : {0, 1}) {
      for (const RealisationPlan* plan : {&cfr.average(player), &cfr.latest(player)})
        best.profile.improve(game, player, behaviour_of(game.players[player], *plan));
    }
    best.iterations = cfr.iterations();
    const double gap = best.profile.gap();
    if (is_stop_requested()) return best;
    if (gap <= rule.gap || best.iterations >= rule.iterations) break;

    // The gap falls about as one over the iterations, or faster.
    report_progress({.share = std::max(rule.gap / gap, 1.0 * best.iterations / rule.iterations),
                     .task = "Minimising regret"});
    if (report) report(best);
  }
  drop_rare_options(game, best.profile);
  return best;
}

ZeroSumSolution solve_zero_sum(const SequenceForm& game, StoppingRule rule,
                               const ReportProfile& report) {
  for (const int idle : {1, 0}) {
    if (!game.players[idle].sets.empty()) continue;
    Response response = best_response(game, 1 - idle, {1});
    Profile profile = {.guarantees = {response.values[0], response.values[0]}};
    profile.behaviours[idle] = {1};
    profile.behaviours[1 - idle] = std::move(response.behaviour);
    return {std::move(profile), ZeroSumSolution::Method::best_response};
  }
  if (game.players[0].sequences + game.players[1].sequences <= kMostSequencesOfAProgram &&
      game.payoffs.size() <= kMostPayoffsOfAProgram) {
    Profile profile = solve_linear_program(game);
    if (profile.gap() <= rule.gap)
      return {std::move(profile), ZeroSumSolution::Method::linear_program};
  }
  return minimise_regret(game, rule, report);
}

}  // namespace alea::exact
