#include "engine/questions/linearity.hpp"

#include <cmath>

#include "core/formula.hpp"

namespace alea {
namespace {

bool is_own(const Variable& variable) { return !variable.formula && !variable.series; }

// Of a variable, in real units. `of_own` gives the mean of one of the game's own metrics.
std::optional<double> linear_mean(
    int v, const Measures& measures,
    const std::function<std::optional<double>(const Metric&)>& of_own) {
  const Variable& variable = measures.variables[v];
  if (is_own(variable)) return of_own({.variable = v});
  if (!variable.formula) return std::nullopt;
  return variable.formula->mean([&](const std::string& id) {
    const auto term = measures.find(id);
    return term && term->kind == MetricKind::mean && is_own(measures.variables[term->variable])
               ? of_own(*term)
               : std::nullopt;
  });
}

}  // namespace

bool is_linear(const Metric& metric, const Measures& measures) {
  const auto any_mean = [](const Metric&) { return std::optional(1.0); };
  if (metric.kind != MetricKind::mean && metric.kind != MetricKind::ratio) return false;
  const int partner = measures.variables[metric.variable].per.value_or(metric.variable);
  return linear_mean(metric.variable, measures, any_mean) &&
         linear_mean(partner, measures, any_mean);
}

std::optional<ExactValue> by_linearity(const Metric& metric, const Measures& measures,
                                       const Solution& own, OutcomeFinder& finder) {
  const Variable& variable = measures.variables[metric.variable];
  const exact::ConditionalMeans* given =
      variable.given ? finder.means_given(*variable.given) : nullptr;
  if (variable.given && given == nullptr) return std::nullopt;
  ExactValue value = {.counted = given != nullptr ? given->chance : 1};
  const auto of_own = [&](const Metric& term) -> std::optional<double> {
    if (given != nullptr) {
      const double mean = term.scale * given->means[term.variable];
      value.tolerance += given->tolerance * std::max(1.0, std::abs(mean));
      return term.offset + mean;
    }
    const auto found = own.metrics.find(term.id());
    if (found == own.metrics.end()) return std::nullopt;
    value.tolerance += found->second.tolerance;
    return found->second.value;
  };
  const auto above = linear_mean(metric.variable, measures, of_own);
  const auto below = metric.kind == MetricKind::ratio
                         ? linear_mean(variable.per.value_or(0), measures, of_own)
                         : 1.0;
  value.weight = below.value_or(0);
  if (!above || std::abs(value.weight) <= value.tolerance) return std::nullopt;
  // The scale of a question's ratio only undoes its denominator's unit.
  value.value = metric.offset + ((metric.is_question ? 1 : metric.scale) * *above / value.weight);
  value.tolerance /= std::abs(value.weight);
  return value;
}

}  // namespace alea
