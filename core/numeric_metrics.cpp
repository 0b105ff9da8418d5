#include "core/numeric_metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/formula.hpp"
#include "core/numbers.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

// A function of one variable.
template <class Function>
class OfOneVariable final : public Formula {
 public:
  OfOneVariable(int variable, Function function) : function_(std::move(function)) {
    inputs = {variable};
  }

  void evaluate(const Batch& batch, std::span<const std::int64_t> /*counted*/,
                std::span<double> values) const override {
    std::ranges::transform(batch.column(inputs[0]), values.begin(), function_);
  }

 private:
  Function function_;
};

template <class Function>
std::shared_ptr<const Formula> formula_of(int variable, Function function) {
  return std::make_shared<OfOneVariable<Function>>(variable, std::move(function));
}

// The first of the variable's values that passes a test which all later ones pass too.
std::int64_t first_passing(const Variable& variable, const auto& passes) {
  std::int64_t low = variable.least;
  std::int64_t high = variable.most + 1;
  while (low < high) {
    const std::int64_t middle = std::midpoint(low, high);
    passes(middle) ? high = middle : low = middle + 1;
  }
  return low;
}

}  // namespace

bool is_numeric(const Metric& metric, const Measures& measures) {
  if (metric.kind != MetricKind::ratio) return metric.kind == MetricKind::mean;
  const auto per = measures.variables[metric.variable].per;
  return !metric.open_ended && per && measures.variables[*per].most == 1;
}

std::optional<int> defined_by(const Metric& metric, const Measures& measures) {
  const Variable& variable = measures.variables[metric.variable];
  return metric.kind == MetricKind::ratio ? variable.per : variable.given;
}

GameValue::GameValue(const Metric& metric, const Variable& variable)
    : offset_(metric.offset), step_(metric.scale * variable.unit) {
  constexpr int kMostPlaces = 12;
  constexpr double kStepsOfRounding = 4;
  const auto is_whole = [&](double number) {
    const double scaled = number * power_;
    return std::abs(scaled - std::round(scaled)) <= 1e-12 * std::abs(scaled);
  };
  for (; decimals_ <= kMostPlaces; ++decimals_, power_ *= 10) {
    if (is_whole(step_) && is_whole(offset_)) return;
  }
  const double places = std::floor(-std::log10(kStepsOfRounding * std::abs(step_)));
  decimals_ = static_cast<int>(std::clamp<double>(places, 0, 9));
  power_ = std::pow(10.0, decimals_);
}

Variable derived_variable(std::string name, std::shared_ptr<const Formula> formula, int decimals) {
  return {.name = std::move(name),
          .least = -kLargestDerived,
          .most = kLargestDerived,
          .unit = 1 / std::pow(10.0, decimals),
          .unbounded = true,
          .formula = std::move(formula)};
}

Metric plain_mean(const Metric& metric, Measures& measures) {
  const Variable own = measures.variables[metric.variable];
  const GameValue value(metric, own);
  if (metric.kind == MetricKind::mean && value.is_plain()) return metric;
  Variable plain = derived_variable(metric.id() + " in one game",
                                    formula_of(metric.variable, value), value.decimals());
  plain.given = defined_by(metric, measures);
  if (!own.unbounded) {
    const auto [least, most] = std::minmax({value(own.least), value(own.most)});
    plain.least = std::llround(least / plain.unit);
    plain.most = std::llround(most / plain.unit);
    plain.unbounded = false;
  }
  const auto known = std::ranges::find(measures.variables, plain.name, &Variable::name);
  return {.name = metric.name,
          .index = metric.index,
          .variable = known != measures.variables.end()
                          ? static_cast<int>(known - measures.variables.begin())
                          : measures.add_variable(plain)};
}

Metric threshold_of(const Metric& metric, const std::string& index, double least, double most,
                    Measures& measures) {
  const Metric mean = plain_mean(metric, measures);
  const Variable& variable = measures.variables[mean.variable];
  const GameValue value(mean, variable);
  const std::int64_t from = first_passing(variable, [&](auto at) { return value(at) >= least; });
  const std::int64_t end = first_passing(variable, [&](auto at) { return value(at) > most; });
  const auto is_inside = [from, end](std::int64_t at) {
    return at >= from && at < end ? 1.0 : 0.0;
  };
  Metric chance = chance_metric(metric.id(), index, 0, 1, 1);
  chance.variable = measures.add_variable({.name = chance.id(),
                                           .most = 1,
                                           .formula = formula_of(mean.variable, is_inside),
                                           .given = variable.given});
  chance.is_question = true;
  chance.threshold = {mean.variable, from, end - 1};
  return chance;
}

std::optional<Metric> statistic_named(const std::string& index) {
  if (same_name(index, "sd")) return Metric{.index = "sd", .kind = MetricKind::sd};
  Metric percentile = {.index = "median", .kind = MetricKind::percentile, .share = 0.5};
  if (same_name(index, "median")) return percentile;
  const auto percent =
      same_name(index.substr(0, 1), "p") ? parse_real(index.substr(1)) : std::nullopt;
  if (!percent || *percent < 0 || *percent > 100) return std::nullopt;
  percentile.index = fmt::format("p{}", *percent);
  percentile.share = *percent / 100;
  return percentile;
}

Metric statistic_of(const Metric& metric, Metric statistic, Measures& measures) {
  const Metric mean = plain_mean(metric, measures);
  statistic.name = metric.id();
  statistic.variable = mean.variable;
  statistic.scale = mean.scale;
  statistic.is_question = true;
  Variable& variable = measures.variables[mean.variable];
  if (statistic.kind == MetricKind::sd) {
    variable.grouped = true;
  } else {
    variable.most_values = kMostValuesCounted;
  }
  return statistic;
}

}  // namespace alea
