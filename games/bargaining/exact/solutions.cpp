#include "alea/exact/games/bargaining/solutions.hpp"

#include "alea/exact/games/bargaining/axioms.hpp"
#include "alea/exact/laws.hpp"
#include "alea/model/nash.hpp"

namespace alea::exact {
namespace {

ExactValue found_by_bisection(double share) {
  return {.value = share, .tolerance = kShareTolerance};
}

}  // namespace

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

}  // namespace alea::exact
