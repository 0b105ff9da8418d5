#include "games/matrix/exact/exact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "exact/rational.hpp"
#include "games/matrix/exact/analysis.hpp"

namespace alea::exact {
namespace {

Mix normalised(const std::vector<double>& weights) {
  Mix mix(weights.size());
  std::ranges::transform(weights, mix.begin(), decimal_fraction);
  const mpq_class total = std::accumulate(mix.begin(), mix.end(), mpq_class());
  for (mpq_class& chance : mix) chance /= total;
  return mix;
}

Mix equilibrium_mix(const Strategy& strategy, int seat, MatrixProfile& profile) {
  const ExtremeEquilibria& equilibria = profile.analysis->equilibria();
  const auto number = static_cast<std::size_t>(strategy.settings.whole("number"));
  if (number > equilibria.size()) {
    strategy.settings.refuse(
        "number", fmt::format("'number' must be at most {}, the number of equilibria that `alea "
                              "solve` lists for this game; found {}",
                              equilibria.size(), number));
  }
  const std::string note = fmt::format(
      "This game has several equilibria. {} plays number {} of the {} that `alea solve` lists; "
      "its 'number' picks another.",
      in_quotes(strategy.name), number, equilibria.size());
  if (equilibria.size() > 1 && std::ranges::count(profile.notes, note) == 0)
    profile.notes.push_back(note);
  return equilibria[number - 1][seat];
}

// Games count a payoff in whole units, which matters if the seat has far larger payoffs too.
void note_any_rounding(const Matrix& game, int seat, Names& notes) {
  constexpr double kMostRounding = 1e-6;  // of a payoff, relatively
  const double unit = game.payoff_variables[seat].unit;
  for (const Matrix::Payoffs& cell : game.payoffs | std::views::join) {
    const double payoff = cell[seat].value();
    if (std::abs(std::remainder(payoff, unit)) <= kMostRounding * std::abs(payoff)) continue;
    notes.push_back(fmt::format(
        "Seat {}'s payoffs differ so much in size that simulated games count {:g} as {:.7g}. "
        "Exact values are not affected.",
        seat + 1, payoff, std::round(payoff / unit) * unit));
    return;
  }
}

Mix best_response_to(const Mix& other, const PayoffMatrix& payoffs) {
  const std::vector<mpq_class> means = payoffs_against(payoffs, other);
  Mix mix(means.size());
  mix[std::ranges::max_element(means) - means.begin()] = 1;
  return mix;
}

// Exact if the chances have a common denominator that a die allows, and else rounded to it.
std::vector<Die> dice_of(const Mixes& mixes) {
  mpz_class width = 1;
  for (const Mix& mix : mixes) {
    for (const mpq_class& chance : mix) width = lcm(width, chance.get_den());
  }
  width = std::min(width, mpz_class(MatrixPolicies::kMostWeight));
  std::vector<Die> dice;
  for (const Mix& mix : mixes) {
    std::vector<std::uint32_t> weights;
    mpq_class sum;
    std::uint32_t given = 0;
    for (const mpq_class& chance : mix) {
      sum += chance;
      const mpz_class due((sum * width) + mpq_class(1, 2));
      given += weights.emplace_back(static_cast<std::uint32_t>(due.get_ui()) - given);
    }
    dice.emplace_back(weights);
  }
  return dice;
}

Distribution payoff_distribution(const Bimatrix& game, const Mixes& mixes, int seat,
                                 const Variable& variable) {
  Distribution distribution{.mean = number_of(mean_payoff(game, mixes, seat)),
                            .histogram = std::vector<Number>(variable.bins + 1)};
  for (std::size_t own = 0; own < mixes[seat].size(); ++own) {
    for (std::size_t other = 0; other < mixes[1 - seat].size(); ++other) {
      const Number chance = number_of(mixes[seat][own] * mixes[1 - seat][other]);
      const Number payoff = number_of(game[seat][own][other]);
      distribution.variance += chance.value() * std::pow((payoff - distribution.mean).value(), 2);
      distribution.histogram[variable.bin(std::llround(payoff.value()))] += chance;
    }
  }
  return distribution;
}

}  // namespace

MatrixProfile policies(const Matrix& game, const Setup& setup) {
  refuse_mutual_response(setup, "equilibrium");
  MatrixProfile profile{.analysis =
                            std::make_shared<MatrixAnalysis>(MatrixAnalysis{bimatrix_of(game)})};
  Mixes& mixes = profile.analysis->mixes;
  for (const int seat : {0, 1}) {
    note_any_rounding(game, seat, profile.notes);
    const Strategy& strategy = setup.players[seat];
    if (strategy.kind == "fixed") mixes[seat] = normalised(game.fixed_weights(strategy, seat));
    if (strategy.kind == "equilibrium") mixes[seat] = equilibrium_mix(strategy, seat, profile);
  }
  for (const int seat : {0, 1}) {
    if (setup.players[seat].kind == "best_response")
      mixes[seat] = best_response_to(mixes[1 - seat], profile.analysis->payoffs[seat]);
  }
  profile.seats = dice_of(mixes);
  return profile;
}

Digest digest_of(const MatrixProfile& profile) {
  Digest digest;
  for (const Die& die : profile.seats) {
    for (int face = 1; face <= die.sides(); ++face) digest.add(std::uint64_t{die.weight(face)});
  }
  return digest;
}

Distributions distributions_of(const Bimatrix& game, const Mixes& mixes, const Measures& measures) {
  Distributions distributions;
  for (const int seat : {0, 1}) {
    distributions.of.push_back(
        payoff_distribution(game, mixes, seat, measures.variables[Matrix::kFirstPayoff + seat]));
  }
  for (const int seat : {0, 1}) {
    std::vector<Number> chances(mixes[seat].size());
    std::ranges::transform(mixes[seat], chances.begin(), number_of);
    distributions.of.push_back(distribution_of(chances, measures.variables[Matrix::kRow + seat]));
  }
  return distributions;
}

Solution solve(const Matrix& game, const MatrixProfile& profile, const Measures& measures,
               const Effort& effort) {
  MatrixAnalysis& analysis = *profile.analysis;
  Solution solution =
      solution_of(measures, distributions_of(analysis.payoffs, analysis.mixes, measures), effort);
  if (!effort.solved_metrics) return solution;
  const ExtremeEquilibria& equilibria = analysis.equilibria();
  solution.metrics["equilibria"] =
      to_exact(Number::whole(static_cast<std::int64_t>(equilibria.size())));
  if (equilibria.has_continuum())
    solution.notes.emplace_back(
        "`equilibria` counts the extreme ones; with their mixtures there are infinitely many.");
  solution.sections = tables_of(game, analysis);
  return solution;
}

std::unique_ptr<JointSolver> joint_solver(const Matrix& game, const MatrixProfile& profile,
                                          const Measures& /*measures*/, const Effort& /*effort*/) {
  const Mixes& mixes = profile.analysis->mixes;
  JointDistribution all;
  for (std::int64_t row = 0; row < std::ssize(mixes[0]); ++row) {
    for (std::int64_t column = 0; column < std::ssize(mixes[1]); ++column) {
      const auto payoff = [&](int seat) -> std::int64_t {
        return std::llround(game.payoffs[row][column][seat].value() /
                            game.payoff_variables[seat].unit);
      };
      all.add(std::array{payoff(0), payoff(1), row, column},
              number_of(mixes[0][row]) * number_of(mixes[1][column]));
    }
  }
  return joint_solver(std::move(all));
}

}  // namespace alea::exact
