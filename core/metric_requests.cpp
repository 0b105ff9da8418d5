// Resolves the metric names that users type.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/measures.hpp"
#include "core/numbers.hpp"
#include "core/numeric_metrics.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

constexpr std::int64_t kMostBins = 100'000;

std::optional<std::size_t> find_metric(const std::vector<Metric>& metrics, const std::string& id) {
  const auto is_named = [&](std::string name) {
    std::erase(name, ' ');
    return same_name(name, id);
  };
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const Metric& metric = metrics[i];
    if (is_named(metric.id()) ||
        (!metric.label.empty() && is_named(metric.name + "[" + metric.label + "]")))
      return i;
  }
  return std::nullopt;
}

// The variable of a numbered family of outcomes, or one of the two that a ratio is made of.
std::optional<Metric> unlisted_number(const Measures& measures, const std::string& id) {
  for (const Metric& metric : measures.metrics) {
    if (metric.is_outcome && same_name(metric.name, id) &&
        metric.index == std::to_string(metric.from))
      return Metric{.name = metric.name, .variable = metric.variable};
    if (metric.kind != MetricKind::ratio || metric.is_question || is_numeric(metric, measures))
      continue;
    for (const int part : {metric.variable, measures.variables[metric.variable].per.value_or(0)}) {
      const std::string& name = measures.variables[part].name;
      const Indexed parts = split_index(name).value_or(Indexed{name, ""});
      if (same_name(name, id))
        return Metric{.name = parts.name, .index = parts.index, .variable = part};
    }
  }
  return std::nullopt;
}

struct Comparison {
  std::string index() const { return fmt::format("{}{}", relation, bound); }

  std::string relation;
  double bound;
};

std::optional<Comparison> parse_comparison(const std::string& index) {
  for (const std::string relation : {"=", ">=", "<="}) {
    if (!index.starts_with(relation)) continue;
    if (const auto bound = parse_real(index.substr(relation.size())))
      return Comparison{relation, *bound + 0};
  }
  return std::nullopt;
}

// The chance that a mean's variable satisfies the comparison.
Metric chance_of(const Comparison& comparison, const Metric& mean, const Variable& variable) {
  double value =
      std::clamp((comparison.bound - mean.offset) / mean.scale, -1.0, 0x1p53);  // in its own units
  if (std::abs(value - std::round(value)) < 1e-9) value = std::round(value);    // 0.07 / 0.01 is 7
  const bool at_least = comparison.relation != (mean.scale > 0 ? "<=" : ">=");
  const bool at_most = comparison.relation != (mean.scale > 0 ? ">=" : "<=");
  std::int64_t from = at_least ? std::max<std::int64_t>(0, std::llround(std::ceil(value))) : 0;
  std::int64_t to = at_most ? std::llround(std::floor(value)) : kNoLimit;
  if (to > variable.most) to = kNoLimit;
  if (from > variable.most || from > to) {
    from = 0;
    to = -1;
  }
  return chance_metric(mean.id(), comparison.index(), mean.variable, from, to);
}

std::int64_t bins_for(const Metric& chance) {
  return std::max<std::int64_t>(1, chance.to == kNoLimit ? chance.from : chance.to + 1);
}

// A small count has a histogram, which all its thresholds share. Anything else gets a variable.
Metric threshold(const Comparison& comparison, const Metric& subject, Measures& measures) {
  const Variable& variable = measures.variables[subject.variable];
  if (subject.kind == MetricKind::mean && !subject.is_question && variable.unit == 1 &&
      variable.least >= 0) {
    Metric chance = chance_of(comparison, subject, variable);
    if (bins_for(chance) <= kMostBins) return chance;
  }
  return threshold_of(subject, comparison.index(),
                      comparison.relation == "<=" ? -HUGE_VAL : comparison.bound,
                      comparison.relation == ">=" ? HUGE_VAL : comparison.bound, measures);
}

void refuse_unless_numeric(const Metric& subject, const Measures& measures,
                           const std::string& question, const Place& place) {
  if (is_numeric(subject, measures)) return;
  std::string cure = fmt::format("use {} itself", subject.id());
  if (subject.kind == MetricKind::ratio && !subject.is_question)
    cure += ", or ask this of " + measures.variables[subject.variable].name;
  throw InputError(
      place, fmt::format("{} is {}, so there is no {}; {}", subject.id(),
                         subject.kind == MetricKind::chance ? "a chance and not a number"
                                                            : "not a number that each game has",
                         in_quotes(question), cure));
}

[[noreturn]] void refuse_question(const std::string& name, const Place& place) {
  throw InputError(
      place, fmt::format("unknown metric {}; write a chance as NAME[=k], NAME[>=k] or NAME[<=k], "
                         "with the brackets. A number also has NAME[sd], NAME[median], and "
                         "percentiles from NAME[p0] to NAME[p100]",
                         in_quotes(name)));
}

}  // namespace

std::optional<Metric> Measures::find(std::string name) const {
  std::erase(name, ' ');
  const auto found = find_metric(metrics, name);
  return found ? metrics[*found] : unlisted_number(*this, name);
}

void Measures::refuse_unknown(const std::string& name, const Place& place) const {
  Names ids;
  Names shown;  // a long family by its first and last member
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    ids.push_back(metrics[i].id());
    const auto continues = [&](std::size_t j) {
      return j > 0 && j < metrics.size() && metrics[j].same_family(metrics[j - 1]);
    };
    if (!continues(i)) {
      shown.push_back(ids.back());
    } else if (!continues(i + 1)) {
      shown.back() += (continues(i - 1) ? " to " : ", ") + ids.back();
    }
  }
  for (const Metric& metric : metrics) {
    if (!metric.label.empty()) ids.push_back(fmt::format("{}[{}]", metric.name, metric.label));
  }
  throw InputError(place, unknown_name("metric", name, ids, shown));
}

Metric Measures::request(const std::string& name, const Place& place) {
  std::string id = name;
  std::erase(id, ' ');
  if (const auto found = find_metric(metrics, id)) {
    for (Metric& metric : metrics) metric.on_request &= !metric.same_family(metrics[*found]);
    return metrics[*found];
  }
  if (const auto number = unlisted_number(*this, id)) return metrics.emplace_back(*number);

  const Indexed parts = split_index(id).value_or(Indexed());
  const auto subject = find(parts.name);
  const auto comparison = parse_comparison(parts.index);
  const auto statistic = statistic_named(parts.index);
  if (!comparison && !statistic) {
    const bool is_a_number = subject && is_numeric(*subject, *this);
    if (is_a_number || id.find_first_of("<=>") != std::string::npos) refuse_question(name, place);
    refuse_unknown(name, place);
  }
  if (!subject) {
    Names ids(metrics.size());
    std::ranges::transform(metrics, ids.begin(), &Metric::id);
    refuse_unknown(nearest_name(name, ids) ? name : parts.name, place);
  }
  refuse_unless_numeric(*subject, *this, name, place);
  const Metric question = {.name = subject->id(),
                           .index = statistic ? statistic->index : comparison->index()};
  if (const auto found = find_metric(metrics, question.id())) return metrics[*found];
  return metrics.emplace_back(statistic ? statistic_of(*subject, *statistic, *this)
                                        : threshold(*comparison, *subject, *this));
}

void Measures::request_in_full(const std::string& name, const Place& place) {
  const Metric metric = request(name, place);
  if (!is_numeric(metric, *this)) return;
  for (const char* index : {"[sd]", "[median]"}) request(metric.id() + index, place);
  if (std::ranges::count(distributions, metric.id(), &Metric::id) == 0)
    distributions.push_back(plain_mean(metric, *this));
}

Measures Measures::settled() const {
  Measures measures = *this;
  if (headline.empty()) measures.headline = metrics[0].id();
  std::erase_if(measures.metrics, [](const Metric& metric) { return metric.on_request; });
  for (const Metric& metric : measures.metrics) {
    if (metric.kind != MetricKind::chance) continue;
    std::size_t& bins = measures.variables[metric.variable].bins;
    bins = std::max(bins, static_cast<std::size_t>(bins_for(metric)));
  }
  for (int v = 0; given && v < std::ssize(variables); ++v) {
    if (v != *given && !variables[v].given) measures.variables[v].given = given;
  }
  return measures;
}

}  // namespace alea
