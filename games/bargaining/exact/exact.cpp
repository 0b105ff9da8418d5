#include "alea/exact/games/bargaining.hpp"

#include <fmt/format.h>

#include <memory>

#include "alea/exact/games/bargaining/response.hpp"
#include "alea/exact/games/bargaining/solutions.hpp"
#include "alea/exact/limits.hpp"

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
