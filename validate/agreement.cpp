#include "validate/agreement.hpp"

#include <algorithm>
#include <cmath>

#include "validate/distributions.hpp"
#include "validate/estimate.hpp"
#include "validate/moments.hpp"
#include "validate/percentiles.hpp"
#include "validate/tests.hpp"

namespace alea::validate {
namespace {

// A sample's deviation is far from normally distributed when the sample's mean is off. So this
// tests the mean squared distance from the exact mean instead, converted to the deviation's scale.
std::optional<Estimate> about_exact_mean(const Metric& metric, const Measures& measures,
                                         const Tally& tally, const ExactValue& exact) {
  const auto own = linearised(metric, measures, tally);
  if (!own) return std::nullopt;
  const auto games = static_cast<double>(tally.games_of(metric));
  const double off = (static_cast<double>(own->sums[1]) / games) - exact.centre;
  const double squared = (own->value * own->value * (games - 1) / games) + (off * off);
  const Linear linear = {(squared + (exact.value * exact.value)) / (2 * exact.value),
                         own->sums,
                         {0.5 / exact.value, -exact.centre / exact.value}};
  return Estimate{linear.value, standard_error(linear, metric, measures, tally)};
}

// A mean near zero can be made of large gains and losses. Its size is then that of a usual game:
// the deviation, or where rare games make that large, the distance to the nearer extreme.
double size_of_mean(const Metric& metric, const Measures& measures, const Tally& tally,
                    const ExactValue& exact) {
  const Variable& variable = measures.variables[metric.variable];
  const Extremes& seen = tally.sums[metric.variable].extremes;
  Bounds range = bounds_of(metric, measures);
  if (seen.is_known()) {
    const double scale = metric.scale * variable.unit;
    range = {metric.offset + (scale * static_cast<double>(seen.least)),
             metric.offset + (scale * static_cast<double>(seen.most))};
  }
  const double usual = std::min(
      {std::sqrt(exact.variance.value_or(0)), exact.value - range.least, range.most - exact.value});
  return std::max(std::abs(exact.value), usual);
}

Test mean_test(const Metric& metric, const Measures& measures, const Tally& tally,
               ExactValue exact) {
  const double unit = measures.variables[metric.variable].unit;
  double resolution = unit == 1 ? 0 : std::abs(metric.scale) * unit;
  if (metric.is_question)
    resolution = rounding_of(metric, measures, tally, exact.value) + exact.tolerance;
  const auto farthest = [&](const Bounds& bounds) {
    return std::max(exact.value - bounds.least, bounds.most - exact.value);
  };
  const double range = farthest(bounds_of(metric, measures));
  const double reach = farthest(reach_of(metric, measures, exact.value));
  const auto seen = metric.kind == MetricKind::deviation && exact.value > 0
                        ? about_exact_mean(metric, measures, tally, exact)
                        : estimate(metric, measures, tally);
  const std::uint64_t games = tally.games_of(metric);
  // A mean that is solved by linearity comes without a variance, so the sample's says how strong
  // the test is.
  const bool may_be_linear = metric.is_question || measures.given;
  if (may_be_linear && !exact.variance && seen && seen->standard_error > 0)
    exact.variance = seen->standard_error * seen->standard_error * static_cast<double>(games);
  const bool certain = is_certain(seen.value_or(Estimate{}), games, exact);
  return {.subject = metric.id(),
          .p_value = seen ? test_mean(*seen, games, exact, resolution) : 1,
          .certain = certain,
          .detectable =
              [=](double level) {
                // Where nothing should vary, one stray game is caught.
                const auto error =
                    certain
                        ? resolution + (reach * detectable_in_chance(games, 0, level).value_or(1))
                        : detectable_in_mean(games, exact, resolution, level);
                return error <= range ? error : std::nullopt;
              },
          .size = certain ? reach + resolution : size_of_mean(metric, measures, tally, exact),
          .variance = exact.variance.value_or(0)};
}

// A deviation is tested by the mean squared distance from the exact mean, as above. Either
// statistic is biased by about 1 / games of its size, which matters where it hardly varies.
Test statistic_test(const Metric& metric, const Measures& measures, const Tally& tally,
                    ExactValue exact) {
  constexpr double kBiases = 4;
  const std::uint64_t games = tally.games_of(metric);
  const auto n = static_cast<double>(games);
  const double step = metric.scale * measures.variables[metric.variable].unit;
  auto seen = estimate(metric, measures, tally);
  if (seen && metric.kind == MetricKind::sd && exact.value > 0) {
    const double off =
        (step * static_cast<double>(tally.sums[metric.variable].values) / n) - exact.moments.x;
    const double squared = (seen->value * seen->value * (n - 1) / n) + (off * off);
    seen->value = (squared + (exact.value * exact.value)) / (2 * exact.value);
  }
  const double size = metric.kind == MetricKind::sd ? exact.value : 1;
  const double resolution =
      rounding_of(metric, measures, tally, exact.value) + exact.tolerance + (kBiases * size / n);
  if (size > 0) exact.variance = std::max(exact.variance.value_or(0), size * size / n);
  return {.subject = metric.id(),
          .p_value = seen ? test_mean(*seen, games, exact, resolution) : 1,
          .certain = size == 0,
          .detectable =
              [=](double level) { return detectable_in_mean(games, exact, resolution, level); },
          .size = size,
          .variance = exact.variance.value_or(0)};
}

std::optional<Test> metric_test(const Metric& metric, const Measures& measures, const Tally& tally,
                                const Solution& exact) {
  const auto found = exact.metrics.find(metric.id());
  if (found == exact.metrics.end() || metric.kind == MetricKind::solved) return std::nullopt;
  const std::uint64_t games = tally.games_of(metric);
  if (games == 0) {
    return Test{.subject = metric.id(),
                .detectable = [](double) { return std::optional<double>(); },
                .size = 1,
                .variance = 1};
  }
  if (metric.kind == MetricKind::chance)
    return chance_test(metric.id(), tally.hits(metric), games, found->second.value);
  if (!metric.is_statistic()) return mean_test(metric, measures, tally, found->second);
  if (metric.kind != MetricKind::percentile)
    return statistic_test(metric, measures, tally, found->second);
  const auto values = exact.values.find(measures.variables[metric.variable].name);
  if (values == exact.values.end()) return std::nullopt;
  return percentile_test(metric, measures, tally, values->second);
}

}  // namespace

Test chance_test(const std::string& id, std::uint64_t hits, std::uint64_t games, double chance) {
  return {.subject = id,
          .p_value = test_chance(hits, games, chance),
          .certain = chance == 0 || chance == 1,
          .detectable = [=](double level) { return detectable_in_chance(games, chance, level); },
          .size = chance > 0 ? chance : 1,
          .variance = chance * (1 - chance)};
}

std::optional<Test> distribution_test(const std::string& name,
                                      std::span<const std::uint64_t> counts,
                                      std::span<const double> chances) {
  const auto p_value = test_fit(counts, chances);
  if (!p_value) return std::nullopt;
  return Test{.kind = Test::Kind::distribution, .subject = name, .p_value = *p_value};
}

std::vector<Test> test_games(const Measures& measures, const Tally& tally, const Solution& exact) {
  std::vector<Test> tests;
  for (const Metric& metric : measures.metrics) {
    if (auto test = metric_test(metric, measures, tally, exact)) tests.push_back(*test);
  }
  for (std::size_t v = 0; v < measures.variables.size(); ++v) {
    const std::string& name = measures.variables[v].name;
    if (tally.sums[v].left_out == tally.games) continue;
    if (const auto values = exact.values.find(name); values != exact.values.end()) {
      if (auto test = values_test(name, tally.sums[v].counts, values->second))
        tests.push_back(*test);
      continue;
    }
    const std::vector<std::uint64_t>& counts = tally.sums[v].histogram;
    const auto found = exact.histograms.find(name);
    if (found == exact.histograms.end() || found->second.size() != counts.size()) continue;
    if (auto test = distribution_test(name, counts, found->second)) tests.push_back(*test);
  }
  tests.push_back({.kind = Test::Kind::neighbours,
                   .subject = measures.variables[0].name,
                   .p_value = test_neighbours(tally)});
  return tests;
}

Verdict::Verdict(std::span<const Test> all, double false_alarm)
    : alpha(false_alarm), tests(all.size()) {
  const auto uncertain = std::ranges::count(all, false, &Test::certain);
  level = alpha / static_cast<double>(std::max<std::ptrdiff_t>(1, uncertain));
  agrees = std::ranges::none_of(all, [&](const Test& test) { return fails(test); });
}

std::optional<double> Verdict::games_needed(const Test& test, std::uint64_t games,
                                            double share) const {
  constexpr double kFewest = 10;  // that tell anything, even of what never varies
  const bool is_judged = test.size > 0 && (test.certain || test.variance > 0 || games < 2);
  const auto caught = test.detectable(level);
  if (!is_judged || (caught && *caught <= share * test.size)) return std::nullopt;
  const double errors = (normal_above(level / 2) + normal_above(1 - kPower)) / (test.size / 2);
  return std::max(
      {kFewest, 2 * static_cast<double>(games), std::ceil(errors * errors * test.variance)});
}

}  // namespace alea::validate
