#include "alea/exact/games/bargaining.hpp"

#include <fmt/core.h>

#include <memory>

#include "alea/exact/games/bargaining/axioms.hpp"
#include "alea/exact/games/bargaining/response.hpp"
#include "alea/exact/limits.hpp"
#include "alea/model/nash.hpp"

namespace alea::exact {
namespace {

void refuse_endless_talks(const Bargaining& game, const Setup& setup,
                          const Negotiation& negotiation) {
  if (game.rounds || game.breakdown.weight(Bargaining::kTalksBreakDown) > 0) return;
  try {
    const Effort effort{.most_steps = kStepsToCheckEnding};
    if (!follow_talks(game, negotiation, game.measures().variables, effort).endless) return;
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

Negotiator negotiator_of(const std::shared_ptr<const Equilibrium>& equilibrium) {
  return {.offer =
              [equilibrium](const OfferSituation& at, Luck& /*luck*/) {
                return equilibrium->terms(at.round, at.seat).demand.value();
              },
          .respond =
              [equilibrium](const ReplySituation& at, Luck& /*luck*/) {
                const Terms& terms = equilibrium->terms(at.round, 1 - at.seat);
                if (is_enough(at.offered, terms.threshold.value())) return Reply::accept;
                return terms.quits ? Reply::quit : Reply::refuse;
              }};
}

Negotiation policies(const Bargaining& game, const Setup& setup) {
  Negotiation negotiation;
  std::shared_ptr<const Equilibrium> equilibrium;
  for (const int seat : {0, 1}) {
    const Strategy& strategy = setup.players[seat];
    negotiation.exact_demand[seat] = [](int, double demand) { return Number::decimal(demand); };
    if (strategy.kind == "best_response") continue;
    if (const auto ready = game.ready_policy(strategy)) {
      negotiation.seats[seat] = *ready;
      continue;
    }
    if (!equilibrium) {
      equilibrium =
          std::make_shared<Equilibrium>(find_equilibrium(game, setup.rules.values().place));
      equilibrium->add_to(negotiation.digest);
    }
    negotiation.tolerance = equilibrium->tolerance;
    negotiation.seats[seat] = negotiator_of(equilibrium);
    negotiation.exact_demand[seat] = [equilibrium, seat](int round, double /*demand*/) {
      return equilibrium->terms(round, seat).demand;
    };
    if (strategy.kind == "noisy") {
      negotiation.seats[seat] =
          with_noise(negotiation.seats[seat], strategy.settings.real("noise"));
      negotiation.exact_demand[seat] = [](int, double demand) { return Number::floating(demand); };
    }
  }
  for (const int seat : {0, 1}) {
    if (setup.players[seat].kind != "best_response") continue;
    refuse_mutual_response(setup, "equilibrium");
    const Negotiator& other = negotiation.seats[1 - seat];
    const auto response = std::make_shared<Response>(game, seat, other);
    response->add_to(negotiation.digest);
    negotiation.seats[seat] = negotiator_of(response, other.steady_from);
  }
  refuse_endless_talks(game, setup, negotiation);
  return negotiation;
}

Solution solve(const Bargaining& game, const Negotiation& negotiation, const Measures& measures,
               const Effort& effort) {
  const Talks talks = follow_talks(game, negotiation, measures.variables, effort);
  if (talks.endless) throw NeverEnds("play never ends; set a deadline in 'rounds'");
  Solution solution = solution_of(measures, talks.laws, effort);
  if (talks.laws.of[Bargaining::kAgreed].mean.is_zero()) {
    solution.notes.emplace_back("No deal is ever made, so there is no share or price.");
  }
  if (effort.solved_metrics) add_axiomatic_solutions(game, solution);
  return solution;
}

}  // namespace alea::exact
