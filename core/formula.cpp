#include "core/formula.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric_metrics.hpp"

namespace alea {
namespace {

void carry_point_forward(int point, int counter, Batch& batch) {
  const auto tracked = batch.column(counter);
  const auto before = batch.column(point - 1);  // for the first point, a counter that is still 0
  const auto own = batch.column(point);
  for (std::size_t lane = 0; lane < own.size(); ++lane) {
    // An untracked point is still 0. The sign of the difference is a mask, so nothing branches.
    own[lane] |= before[lane] & ((tracked[lane] - (point - counter)) >> 63U);
  }
}

}  // namespace

bool needs_finishing(std::span<const Variable> variables) {
  return std::ranges::any_of(
      variables, [](const Variable& variable) { return variable.formula || variable.series; });
}

void finish_games(std::span<const Variable> variables, Batch& batch) {
  for (int v = 0; v < std::ssize(variables); ++v) {
    if (const auto counter = variables[v].series) carry_point_forward(v, *counter, batch);
    if (variables[v].formula) derive(variables, v, batch);
  }
  apply_conditions(variables, batch);
}

// A value that is too large is clamped to just past the limit, for the tally to refuse.
Unrounded derive(std::span<const Variable> variables, int variable, Batch& batch) {
  constexpr double kPastTheLimit = 2 * static_cast<double>(kLargestDerived);
  const Variable& own = variables[variable];
  std::span<const std::int64_t> counted;
  if (own.given && *own.given < variable) counted = batch.column(*own.given);
  Unrounded values{};
  own.formula->evaluate(batch, counted, std::span(values).first(batch.games()));
  const double per_unit = std::round(1 / own.unit);
  const auto column = batch.column(variable);
  for (std::size_t lane = 0; lane < column.size(); ++lane) {
    const double units = std::clamp(values[lane] * per_unit, -kPastTheLimit, kPastTheLimit);
    column[lane] =
        static_cast<std::int64_t>(own.unit == 1 ? units : units + std::copysign(0.5, units));
  }
  return values;
}

// A condition that has a condition of its own comes before the variables that it applies to.
void apply_conditions(std::span<const Variable> variables, Batch& batch) {
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const auto given = variables[v].given;
    if (!given) continue;
    const auto counted = batch.column(*given);
    const auto own = batch.column(v);
    for (std::size_t lane = 0; lane < own.size(); ++lane) own[lane] &= -counted[lane];
  }
}

}  // namespace alea
