#include "games/bargaining/exact/exact.hpp"

#include <fmt/format.h>

#include <memory>

#include "exact/distributions.hpp"
#include "exact/limits.hpp"
#include "games/bargaining/exact/axioms.hpp"
#include "games/bargaining/exact/best_response.hpp"

namespace alea::exact {
namespace {

void refuse_endless_talks(const Bargaining& game, const Setup& setup,
                          const BargainingProfile& profile) {
  if (game.rounds || game.breakdown.weight(Bargaining::kTalksBreakDown) > 0) return;
  try {
    const Effort effort{.most_steps = kStepsToCheckEnding};
    if (!evaluate_profile(game, profile, game.measures().variables, effort).endless) return;
  } catch (const TooLarge&) {
    return;
  }
  throw NeverEnds(setup.players[0].place,
                  fmt::format("play never ends: {} and {} keep refusing each other's offers. Set "
                              "a deadline in 'rounds' or a 'breakdown' chance, or let one concede",
                              in_quotes(setup.players[0].name), in_quotes(setup.players[1].name)));
}

Names notes_on_utilities(const Bargaining& game) {
  Names notes;
  for (const int seat : {0, 1}) {
    if (game.utility[seat].origin() == 0) continue;
    notes.push_back(fmt::format(
        "Seat {}'s utility is {:g} at x = 0. Payoffs are counted from there, so that no share is "
        "worth 0, as talks that never end are.",
        seat + 1, game.utility[seat].origin()));
  }
  return notes;
}

}  // namespace

BargainingPolicy policy_of(const std::shared_ptr<const Equilibrium>& equilibrium) {
  return {.offer =
              [equilibrium](const OfferSituation& at, Rng& /*rng*/) {
                return equilibrium->terms(at.round, at.seat).demand.value();
              },
          .respond =
              [equilibrium](const ReplySituation& at, Rng& /*rng*/) {
                const Terms& terms = equilibrium->terms(at.round, 1 - at.seat);
                if (is_enough(at.offered, terms.threshold.value())) return Reply::accept;
                return terms.quits ? Reply::quit : Reply::refuse;
              }};
}

BargainingProfile policies(const Bargaining& game, const Setup& setup) {
  BargainingProfile profile;
  profile.notes = notes_on_utilities(game);
  std::shared_ptr<const Equilibrium> equilibrium;
  for (const int seat : {0, 1}) {
    const Strategy& strategy = setup.players[seat];
    profile.exact_demand[seat] = [](int, double demand) { return Number::decimal(demand); };
    if (strategy.kind == "best_response") continue;
    if (const auto ready = game.ready_policy(strategy)) {
      profile.seats[seat] = *ready;
      continue;
    }
    if (!equilibrium) {
      equilibrium =
          std::make_shared<Equilibrium>(find_equilibrium(game, setup.rules.values().place));
      equilibrium->add_to(profile.digest);
      if (!equilibrium->others.empty()) profile.notes.push_back(equilibrium->others);
    }
    profile.tolerance = equilibrium->tolerance;
    profile.seats[seat] = policy_of(equilibrium);
    profile.exact_demand[seat] = [equilibrium, seat](int round, double /*demand*/) {
      return equilibrium->terms(round, seat).demand;
    };
    if (strategy.kind == "noisy") {
      profile.seats[seat] = with_noise(profile.seats[seat], strategy.settings.real("noise"));
      profile.exact_demand[seat] = [](int, double demand) { return Number::floating(demand); };
    }
  }
  for (const int seat : {0, 1}) {
    if (setup.players[seat].kind != "best_response") continue;
    refuse_mutual_response(setup, "equilibrium");
    const BargainingPolicy& other = profile.seats[1 - seat];
    const auto response = std::make_shared<BargainingBestResponse>(game, seat, other);
    response->add_to(profile.digest);
    profile.seats[seat] = policy_of(response, other.stationary_from);
  }
  refuse_endless_talks(game, setup, profile);
  return profile;
}

Solution solve(const Bargaining& game, const BargainingProfile& profile, const Measures& measures,
               const Effort& effort) {
  const ProfileEvaluation evaluation = evaluate_profile(game, profile, measures.variables, effort);
  if (evaluation.endless) throw NeverEnds("play never ends; set a deadline in 'rounds'");
  Solution solution = solution_of(measures, evaluation.distributions, effort);
  if (evaluation.distributions.of[Bargaining::kAgreed].mean.is_zero()) {
    solution.notes.emplace_back("No deal is ever made, so there is no share or price.");
  }
  if (effort.solved_metrics) add_axiomatic_solutions(game, solution);
  return solution;
}

std::unique_ptr<JointSolver> joint_solver(const Bargaining& game, const BargainingProfile& profile,
                                          const Measures& measures, const Effort& effort) {
  return joint_solver(outcomes_of(game, profile, measures.variables, effort));
}

}  // namespace alea::exact
