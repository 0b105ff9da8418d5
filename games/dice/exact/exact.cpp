#include "games/dice/exact/exact.hpp"

#include <fmt/format.h>

#include <cmath>
#include <mutex>

#include "core/number_text.hpp"
#include "exact/rational.hpp"
#include "notation/exact/distribution.hpp"

namespace alea::exact {

struct SolvedRoll::Found {
  std::mutex mutex;
  std::optional<notation::Counts> counts;
  double steps = 0;
};

namespace {

using notation::Counts;

// Fractions are given up to these lengths: of the mean, and of all the chances together.
constexpr double kMostBitsOfAMean = 20'000;
constexpr double kMostBitsOfChances = 400'000;

// Whether this throws TooLarge depends on the effort alone, and not on earlier calls.
const Counts& counts_of(const DiceRoll& game, const SolvedRoll& solved, const Effort& effort) {
  constexpr double kStepsToReportAValue = 1000;
  SolvedRoll::Found& found = *solved.found;
  const std::scoped_lock lock(found.mutex);
  notation::Work work(effort.most_steps);
  if (!found.counts) {
    found.counts = notation::distribution_of(game.roll, work);
    found.steps =
        work.spent() + (kStepsToReportAValue * static_cast<double>(found.counts->terms.size()));
  }
  notation::Work(effort.most_steps).foresee(found.steps);
  return *found.counts;
}

class TotalSolver final : public JointSolver {
 public:
  TotalSolver(const DiceRoll& game, const SolvedRoll& solved, const Effort& effort)
      : game_(game), solved_(solved), effort_(effort) {}

  JointDistribution of(std::span<const int> variables) override {
    const Counts& counts = counts_of(game_, solved_, effort_);
    const bool has_fractions =
        effort_.fractions && counts.is_complete() &&
        notation::bits_in(counts.total) * static_cast<double>(counts.terms.size()) <=
            kMostBitsOfChances;
    JointDistribution joint{.missing = counts.missing()};
    for (const auto& [value, ways] : counts.terms) {
      joint.add(std::span(&value, variables.size()),
                has_fractions ? Number::of({counts.chance(ways), true})
                              : Number::floating(counts.rough_chance(ways)));
    }
    return joint;
  }

 private:
  const DiceRoll& game_;
  const SolvedRoll& solved_;
  Effort effort_;
};

}  // namespace

SolvedRoll policies(const DiceRoll& /*game*/, const Setup& /*setup*/) {
  return {std::make_shared<SolvedRoll::Found>()};
}

Solution solve(const DiceRoll& game, const SolvedRoll& solved, const Measures& /*measures*/,
               const Effort& effort) {
  const Counts& counts = counts_of(game, solved, effort);
  mpz_class sum;
  for (const auto& [value, ways] : counts.terms) sum += ways * static_cast<long>(value);
  const Counts followed = {.total = notation::all_ways(counts.terms)};
  const bool has_fraction =
      counts.is_complete() && notation::bits_in(counts.total) <= kMostBitsOfAMean;
  const Number mean = has_fraction ? Number::of({counts.chance(sum), true})
                                   : Number::floating(followed.rough_chance(sum));

  ExactValue total = {.value = mean.value(), .fraction = effort.fractions ? mean.fraction() : ""};
  double variance = 0;
  for (const auto& [value, ways] : counts.terms)
    variance += counts.rough_chance(ways) * std::pow(static_cast<double>(value) - total.value, 2);
  if (effort.variances) total.variance = variance;

  Solution solution;
  if (!counts.is_complete()) {
    // The parser has checked that no value that a run could meet is larger.
    total.tolerance = counts.missing() * static_cast<double>(notation::kLargestValue);
    solution.notes.push_back(fmt::format(
        "The exact values leave out the rarest totals, whose chance is below {} in all.",
        power_of_ten_above(counts.missing())));
  }
  solution.metrics["total"] = total;
  return solution;
}

std::unique_ptr<JointSolver> joint_solver(const DiceRoll& game, const SolvedRoll& solved,
                                          const Measures& /*measures*/, const Effort& effort) {
  return std::make_unique<TotalSolver>(game, solved, effort);
}

}  // namespace alea::exact
