#include "engine/question_rows.hpp"

#include <fmt/format.h>

#include <map>

#include "core/numeric_metrics.hpp"
#include "engine/questions/definitions.hpp"
#include "validate/percentiles.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostValuesListed = 2000;
constexpr std::size_t kMostValuesOfARoll = 10'000;

// One variable's values in the games, and exactly. Either may be missing.
struct KnownValues {
  KnownValues(const Metric& of, const Measures& measures, const Tally* tally,
              const Solution& solution)
      : value(of, measures.variables[of.variable]) {
    if (tally != nullptr) {
      bins = tally->sums[of.variable].counts.bins();
      games = tally->games_of(of);
    }
    const auto found = solution.values.find(measures.variables[of.variable].name);
    if (found != solution.values.end()) exact = found->second;
  }

  GameValue value;
  std::vector<ValueCounts::Bin> bins;
  std::uint64_t games = 0;
  ValueChances exact;
};

// Nothing if there are too many. A tail that no game reached is cut where it is very unlikely.
std::vector<MetricResult> value_rows(const Metric& mean, const KnownValues& known,
                                     std::size_t most) {
  constexpr double kLeastListed = 1e-12;
  std::map<std::int64_t, std::pair<std::uint64_t, ExactValue>> values;
  for (const ValueCounts::Bin& bin : known.bins) {
    if (bin.least != bin.most) return {};
    values[bin.least].first = bin.count;
  }
  for (const auto& [units, chance, fraction] : known.exact) {
    if (chance >= kLeastListed || !fraction.empty() || values.contains(units))
      values[units].second = {chance, fraction};
  }
  if (values.size() > most) return {};
  std::vector<MetricResult> rows;
  for (const auto& [units, own] : values) {
    MetricResult& row = rows.emplace_back(MetricResult{
        outcome_metric(mean.id(), fmt::format("={}", known.value(units) + 0), mean.variable, units),
        known.games});
    if (known.games > 0) row.estimate = validate::estimate_chance(own.first, known.games);
    if (!known.exact.empty()) row.exact = own.second;
  }
  return rows;
}

// NAME[>=k] or NAME[<=k], for each of these rows of NAME[=k].
std::vector<MetricResult> cumulative_rows(std::vector<MetricResult> rows, bool at_least,
                                          const KnownValues& known, const ValueChances& exact) {
  std::uint64_t below = 0;
  auto bin = known.bins.begin();
  for (MetricResult& row : rows) {
    Metric& metric = row.metric;
    const std::int64_t units = metric.from;
    for (; bin != known.bins.end() && bin->least < units + (at_least ? 0 : 1); ++bin)
      below += bin->count;
    metric.index.insert(0, at_least ? ">" : "<");
    metric.is_outcome = false;
    (at_least ? metric.to : metric.from) = at_least ? kNoLimit : -kNoLimit;
    if (row.estimate)
      row.estimate = validate::estimate_chance(at_least ? known.games - below : below, known.games);
    const auto own = std::ranges::lower_bound(exact, units, {}, &ValueChance::value);
    row.exact.reset();
    if (own != exact.end() && own->value == units) row.exact = {own->chance, own->fraction};
  }
  return rows;
}

std::vector<MetricResult> percentile_rows(const Metric& mean, const KnownValues& known,
                                          const Measures& measures, const Tally* tally) {
  std::vector<MetricResult> rows;
  for (const char* index :
       {"p0.1", "p1", "p5", "p10", "p25", "p50", "p75", "p90", "p95", "p99", "p99.9"}) {
    MetricResult row = {statistic_named(index).value_or(Metric()), known.games};
    row.metric.name = mean.id();
    row.metric.variable = mean.variable;
    row.metric.scale = mean.scale;
    if (tally != nullptr) row.estimate = validate::estimate(row.metric, measures, *tally);
    if (!known.exact.empty())
      row.exact = {known.value(percentile_of(known.exact, row.metric.share))};
    if (row.estimate || row.exact) rows.push_back(row);
  }
  return rows;
}

void add_distribution(const Metric& mean, const Measures& measures, const Tally* tally,
                      const Solution& exact, Summary& summary) {
  const auto is_listed = [&](const Metric& metric) {
    return metric.is_outcome && metric.name == mean.id();
  };
  if (std::ranges::any_of(measures.metrics, is_listed)) return;
  const KnownValues known(mean, measures, tally, exact);
  std::vector<MetricResult> rows =
      value_rows(mean, known, measures.lists_cumulative ? kMostValuesOfARoll : kMostValuesListed);
  if (measures.lists_cumulative) {
    const std::vector<MetricResult> values = rows;
    for (const auto* by_name : {&exact.at_least, &exact.at_most}) {
      const auto found = by_name->find(measures.variables[mean.variable].name);
      std::ranges::move(cumulative_rows(values, by_name == &exact.at_least, known,
                                        found != by_name->end() ? found->second : ValueChances()),
                        std::back_inserter(rows));
    }
  }
  if (rows.empty()) {
    rows = percentile_rows(mean, known, measures, tally);
    if (!rows.empty())
      summary.notes.push_back(
          fmt::format("{} has too many values to list, so its percentiles are given.", mean.id()));
  }
  for (const MetricResult& row : rows) {
    // A row that was asked for by name moves to its place among the others.
    const auto same = std::ranges::find(summary.metrics, row.metric.id(),
                                        [](auto& own) { return own.metric.id(); });
    if (same != summary.metrics.end()) summary.metrics.erase(same);
  }
  summary.metrics.insert(summary.metrics.end(), rows.begin(), rows.end());
}

void add_point(const KnownValues& known, SeriesBands& series) {
  SeriesBands::Point simulated{};
  SeriesBands::Point exact{};
  for (std::size_t i = 0; i < simulated.size(); ++i) {
    const double share = SeriesBands::kPercentiles[i] / 100.0;
    if (!known.exact.empty()) exact[i] = known.value(percentile_of(known.exact, share));
    if (known.bins.empty()) continue;
    const ValueCounts::Bin bin = validate::percentile_bin(known.bins, share);
    simulated[i] = known.value(bin.middle());
    series.resolution = std::max(series.resolution, known.value(bin.most - bin.middle()));
  }
  if (!known.bins.empty()) series.simulated.push_back(simulated);
  if (!known.exact.empty()) series.exact.push_back(exact);
}

const char* why_no_estimate(const Metric& metric, const Tally& tally) {
  if (metric.kind == MetricKind::ratio) return "its denominator added up to 0";
  return tally.games_of(metric) < 2 ? "that takes two games or more"
                                    : "one of its two parts never varied";
}

std::string note_on(const Metric& met, const Tally& tally) {
  const bool is_of_config = met.index == kConfigCondition;
  const std::uint64_t hits = tally.hits(met);
  const Names parts = split(met.index, kGridSeparator);
  const std::string owner =
      Metric{.name = parts[0], .index = parts.size() > 1 ? parts[1] : ""}.id();
  if (hits == 0) {
    return fmt::format(
        "None of the {} met the condition {}, so {} an estimate; play more games, or check the "
        "condition.",
        counted(tally.games_of(met), "game"), in_quotes(met.label),
        is_of_config ? "no metric has" : owner + " lacks");
  }
  return fmt::format("{} counts only the {} of {} that met the condition {}.",
                     is_of_config ? "Every metric" : owner, with_commas(hits),
                     counted(tally.games_of(met), "game"), in_quotes(met.label));
}

}  // namespace

void add_distributions(const Measures& measures, const Tally* tally, const Solution& exact,
                       Summary& summary) {
  for (const Metric& mean : measures.distributions)
    add_distribution(mean, measures, tally, exact, summary);
  std::map<int, SeriesBands> by_counter;
  for (const Metric& point : measures.metrics) {
    const auto counter =
        point.kind == MetricKind::mean ? measures.variables[point.variable].series : std::nullopt;
    if (!counter) continue;
    SeriesBands& series = by_counter[*counter];
    series.name = point.name;
    add_point(KnownValues(point, measures, tally, exact), series);
  }
  for (auto& [counter, series] : by_counter) {
    if (std::ssize(series.exact) < measures.variables[counter].most) series.exact.clear();
    if (!series.simulated.empty() || !series.exact.empty())
      summary.series.push_back(std::move(series));
  }
}

Names notes_on_conditions(const Measures& measures, const Tally& tally) {
  Names notes;
  for (const Metric& metric : measures.metrics) {
    if (!metric.is_question || tally.games_of(metric) == 0) continue;
    if (metric.name == kMetMetric) notes.push_back(note_on(metric, tally));
    if (metric.kind == MetricKind::chance || metric.kind == MetricKind::mean ||
        validate::estimate(metric, measures, tally))
      continue;
    notes.push_back(
        fmt::format("{} has no estimate, since {}.", metric.id(), why_no_estimate(metric, tally)));
  }
  return notes;
}

}  // namespace alea
