#include "games/bargaining/exact/exact.hpp"

#include <fmt/format.h>

#include <memory>

#include "exact/distributions.hpp"
#include "exact/limits.hpp"
#include "games/bargaining/exact/axioms.hpp"
#include "games/bargaining/exact/best_response.hpp"
#include "games/bargaining/nash.hpp"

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

ExactValue found_by_bisection(double share) {
  return {.value = share, .tolerance = kShareTolerance};
}

// The Nash, Kalai-Smorodinsky and utilitarian splits of this game, as metrics.
void add_axiomatic_solutions(const Bargaining& game, Solution& solution) {
  const Number one = Number::whole(1);
  const Number first_outside = Number::decimal(game.outside[0]);
  const Number surplus = one - first_outside - Number::decimal(game.outside[1]);
  if (surplus.value() < 0) {
    solution.notes.emplace_back(
        "The outside shares add up to more than the pie, so no deal suits "
        "both and there is no Nash, Kalai-Smorodinsky or utilitarian one.");
    return;
  }
  const auto [first, second] = game.utility_exponent;
  const std::array utilities = {power_utility(first), power_utility(second)};
  const BargainingProblem problem = {
      .utilities = utilities,
      .disagreement = {utilities[0].of(game.outside[0]), utilities[1].of(game.outside[1])},
      .low = game.outside[0],
      .high = (first_outside + surplus).value()};

  // Where a closed form exists it gives the fraction.
  const bool linear = first == 1 && second == 1;
  const Number power = Number::decimal(game.power);
  Number nash = Number::floating(nash_share(problem, game.power));
  if (linear) {
    nash = nash_split(first_outside, surplus, power);
  } else if (surplus == one) {
    const Number weight = power * Number::decimal(first);
    nash = weight / (weight + ((one - power) * Number::decimal(second)));
  }
  const double nash_tolerance = nash.is_fraction() ? 0 : kShareTolerance;
  solution.metrics["nash[1]"] = to_exact(nash, nash_tolerance);
  if (const auto& range = game.range) {
    const Number least = Number::decimal((*range)[0]);
    solution.metrics["nash_price"] =
        to_exact(least + (nash * (Number::decimal((*range)[1]) - least)), nash_tolerance);
  }

  const ExactValue middle = to_exact(first_outside + (surplus / 2));
  const Utilitarian utilitarian = utilitarian_share(problem);
  solution.metrics["kalai_smorodinsky[1]"] =
      linear ? middle : found_by_bisection(kalai_smorodinsky_share(problem));
  solution.metrics["utilitarian[1]"] = linear ? middle : found_by_bisection(utilitarian.share);
  if (!utilitarian.unique) {
    solution.notes.emplace_back(
        linear ? "The utilitarian solution is not unique: every split has the same sum of "
                 "utilities, and the middle one is shown."
               : "The utilitarian solution is not unique: another split has the same sum of "
                 "utilities.");
  }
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

}  // namespace alea::exact
