#include "engine/questions/exact_values.hpp"

#include <algorithm>
#include <cmath>

#include "exact/distributions.hpp"

namespace alea {
namespace {

using exact::Number;
using Outcome = CountedOutcomes::Outcome;

// Below this, an error is one of rounding.
constexpr double kLeastTolerance = 1e-16;

double expected(const CountedOutcomes& outcomes, const auto& function) {
  double sum = 0;
  for (const Outcome& outcome : outcomes.all)
    sum += outcome.chance.value() * function(outcome.x.value(), outcome.y.value());
  return sum;
}

Number mean_of(const CountedOutcomes& outcomes, Number Outcome::* part) {
  Number sum;
  for (const Outcome& outcome : outcomes.all) sum += outcome.chance * (outcome.*part);
  return sum;
}

// Distances are taken from one of the values first, so that a constant has no variance at all.
Moments moments_of(const CountedOutcomes& outcomes) {
  const double any_x = outcomes.all[0].x.value();
  const double any_y = outcomes.all[0].y.value();
  Moments m = {any_x + expected(outcomes, [&](double x, double) { return x - any_x; }),
               any_y + expected(outcomes, [&](double, double y) { return y - any_y; })};
  m.xx = expected(outcomes, [&](double x, double) { return (x - m.x) * (x - m.x); });
  m.yy = expected(outcomes, [&](double, double y) { return (y - m.y) * (y - m.y); });
  m.xy = expected(outcomes, [&](double x, double y) { return (x - m.x) * (y - m.y); });
  return m;
}

// Where some outcomes are missing, a fraction is not the whole truth.
ExactValue within(const Number& number, double tolerance, const CountedOutcomes& outcomes) {
  ExactValue value =
      exact::to_exact(number, tolerance > 0 ? std::max(tolerance, kLeastTolerance) : 0);
  value.counted = outcomes.counted;
  return value;
}

ExactValue within_range(const Number& number, double scale, const CountedOutcomes& outcomes) {
  const double largest = std::max(-outcomes.all.front().x.value(), outcomes.all.back().x.value());
  return within(number, std::abs(scale) * (outcomes.rounding + (outcomes.tolerance * largest)),
                outcomes);
}

ExactValue chance_in(const Metric& metric, const CountedOutcomes& outcomes) {
  const auto first = std::ranges::lower_bound(outcomes.all, metric.from, {}, &Outcome::units);
  const auto end =
      std::ranges::upper_bound(first, outcomes.all.end(), metric.to, {}, &Outcome::units);
  Number chance;
  std::for_each(first, end, [&](const Outcome& outcome) { chance += outcome.chance; });
  return within(end - first == std::ssize(outcomes.all) ? Number::whole(1) : chance,
                outcomes.tolerance, outcomes);
}

ExactValue mean_in(const Metric& metric, const CountedOutcomes& outcomes) {
  const Number mean = Number::decimal(metric.offset) +
                      (Number::decimal(metric.scale) * mean_of(outcomes, &Outcome::x));
  ExactValue value = within_range(mean, metric.scale, outcomes);
  value.variance = metric.scale * metric.scale * moments_of(outcomes).xx;
  return value;
}

// The scale of a question's ratio only undoes its denominator's unit.
std::optional<ExactValue> ratio_in(const Metric& metric, const CountedOutcomes& outcomes) {
  const Number below = mean_of(outcomes, &Outcome::y);
  const double weight = below.value();
  if (std::abs(weight) <= 1e-13 * expected(outcomes, [](double, double y) { return std::abs(y); }))
    return std::nullopt;
  const double scale = metric.is_question ? 1 : metric.scale;
  const Number ratio = mean_of(outcomes, &Outcome::x) / below;
  ExactValue value = within_range(Number::decimal(metric.offset) + (Number::decimal(scale) * ratio),
                                  scale / weight, outcomes);
  value.weight = weight;
  value.variance = expected(outcomes, [&](double x, double y) {
    return std::pow(scale * (x - (ratio.value() * y)) / weight, 2);
  });
  return value;
}

// Each variance here is that of the statistic's influence function.
ExactValue deviation_in(const Metric& metric, const CountedOutcomes& outcomes) {
  const Moments m = moments_of(outcomes);
  const double scale = metric.scale;
  ExactValue value = within_range(Number::floating(scale * std::sqrt(m.xx)), scale, outcomes);
  const double of_squares = expected(
      outcomes, [&](double x, double) { return std::pow(((x - m.x) * (x - m.x)) - m.xx, 2); });
  value.variance = m.xx > 0 ? scale * scale * of_squares / (4 * m.xx) : 0;
  value.centre = scale * m.x;
  value.moments = {.x = value.centre, .xx = scale * scale * m.xx};
  return value;
}

std::optional<ExactValue> correlation_in(const CountedOutcomes& outcomes) {
  const Moments m = moments_of(outcomes);
  if (m.xx == 0 || m.yy == 0) return std::nullopt;
  const double r = std::clamp(m.xy / std::sqrt(m.xx * m.yy), -1.0, 1.0);
  ExactValue value = within_range(Number::floating(r), 1 / std::sqrt(m.xx), outcomes);
  value.variance = expected(outcomes, [&](double x, double y) {
    const double u = (x - m.x) / std::sqrt(m.xx);
    const double v = (y - m.y) / std::sqrt(m.yy);
    return std::pow((u * v) - (r * ((u * u) + (v * v)) / 2), 2);
  });
  value.moments = m;
  return value;
}

ExactValue percentile_in(const Metric& metric, const CountedOutcomes& outcomes) {
  const std::int64_t units = percentile_of(value_chances(outcomes), metric.share);
  const Outcome& outcome = *std::ranges::lower_bound(outcomes.all, units, {}, &Outcome::units);
  return within(Number::decimal(metric.scale) * outcome.x, outcomes.rounding, outcomes);
}

}  // namespace

std::optional<ExactValue> exact_value(const Metric& metric, const CountedOutcomes& outcomes) {
  switch (metric.kind) {
    case MetricKind::chance:
      return chance_in(metric, outcomes);
    case MetricKind::mean:
      return mean_in(metric, outcomes);
    case MetricKind::ratio:
      return ratio_in(metric, outcomes);
    case MetricKind::deviation:
    case MetricKind::sd:
      return deviation_in(metric, outcomes);
    case MetricKind::percentile:
      return percentile_in(metric, outcomes);
    case MetricKind::correlation:
      return correlation_in(outcomes);
    case MetricKind::solved:
      break;
  }
  return std::nullopt;
}

// A tail is summed from its own end, which keeps the digits of a small one.
ValueChances value_chances(const CountedOutcomes& outcomes, Relation relation) {
  const std::size_t count = outcomes.all.size();
  const auto outcome = [&](std::size_t i) -> const Outcome& {
    return outcomes.all[relation == Relation::at_least ? count - 1 - i : i];
  };
  ValueChances values;
  Number chance;
  for (std::size_t i = 0; i < count;) {
    const std::int64_t units = outcome(i).units;
    if (relation == Relation::exactly) chance = {};
    for (; i < count && outcome(i).units == units; ++i) chance += outcome(i).chance;
    values.push_back(
        {units, relation == Relation::exactly ? chance.value() : std::min(1.0, chance.value()),
         outcomes.tolerance == 0 ? chance.fraction() : ""});
  }
  if (relation == Relation::at_least) std::ranges::reverse(values);
  return values;
}

// If the rarest outcomes that were followed still add to a moment, so may those that were not.
bool depends_on_the_rarest(const Metric& metric, const CountedOutcomes& outcomes) {
  constexpr double kMostMissing = 1e-6;
  constexpr double kRarest = 1000;  // times what is missing
  if (outcomes.missing == 0 || outcomes.missing > kMostMissing) return outcomes.missing > 0;
  if (metric.kind == MetricKind::chance) return false;
  if (metric.kind == MetricKind::percentile)
    return std::min(metric.share, 1 - metric.share) < kRarest * outcomes.missing;
  const int power = metric.kind == MetricKind::mean || metric.kind == MetricKind::ratio ? 1 : 2;
  std::vector<const Outcome*> by_chance;
  by_chance.reserve(outcomes.all.size());
  for (const Outcome& outcome : outcomes.all) by_chance.push_back(&outcome);
  std::ranges::stable_sort(by_chance, {},
                           [](const Outcome* outcome) { return outcome->chance.value(); });
  return std::ranges::any_of(std::array{&Outcome::x, &Outcome::y}, [&](auto part) {
    double all = 0;
    double rarest = 0;
    double chance = 0;
    for (const Outcome* outcome : by_chance) {
      all += outcome->chance.value() * std::pow(std::abs((outcome->*part).value()), power);
      chance += outcome->chance.value();
      if (chance < kRarest * outcomes.missing) rarest = all;
    }
    return !std::isfinite(all) || rarest > kRarest * kMostMissing * all;
  });
}

}  // namespace alea
