// Tests observed counts.

#include "engine/observed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "engine/summary.hpp"

namespace alea {
namespace {

using Count = Observed::Count;

// Outcomes whose chances add up to within this of 1 are taken to be all the outcomes.
constexpr double kWhole = 1e-12;

double chance_of(const Count& count, const Solution& exact) {
  const auto found = exact.metrics.find(count.metric.id());
  if (found != exact.metrics.end()) return found->second.value;
  throw InputError(count.place,
                   fmt::format("the exact side has no {}; remove this row", count.metric.id()));
}

// The counts that concern one variable.
struct Group {
  std::vector<Count> counts;
  std::vector<double> chances;

  std::uint64_t hits() const {
    return std::transform_reduce(counts.begin(), counts.end(), std::uint64_t{0}, std::plus(),
                                 [](const Count& count) { return count.hits; });
  }
  double unlisted() const {
    const double rest = 1 - std::reduce(chances.begin(), chances.end());
    return rest < kWhole ? 0 : rest;
  }
  // Whether no game can fall in two of the counts, which must be sorted.
  bool disjoint() const {
    const auto overlap = [](const Count& a, const Count& b) {
      return a.metric.to >= b.metric.from;
    };
    return std::ranges::adjacent_find(counts, overlap) == counts.end();
  }
};

std::map<int, Group> groups_of(const Observed& observed, const Solution& exact) {
  std::vector<Count> counts = observed.counts;
  for (Count& count : counts) {
    Metric& metric = count.metric;
    if (const auto range = metric.threshold)
      std::tie(metric.variable, metric.from, metric.to) =
          std::tuple(range->variable, range->from, range->to);
  }
  std::ranges::stable_sort(counts, {}, [](const Count& count) { return count.metric.from; });
  std::map<int, Group> groups;
  for (const Count& count : counts) {
    groups[count.metric.variable].counts.push_back(count);
    groups[count.metric.variable].chances.push_back(chance_of(count, exact));
  }
  return groups;
}

void fill_in_games(Group& group, bool lists_all_seen) {
  std::optional<std::uint64_t> games;
  if (group.disjoint() && (lists_all_seen || group.unlisted() == 0)) games = group.hits();
  for (Count& count : group.counts) {
    if (!count.games) count.games = games;
    if (count.games.value_or(0) == 0) {
      throw InputError(count.place, fmt::format("it is unclear out of how many games {} was "
                                                "counted; add a row `games,N` or give --games N",
                                                count.metric.id()));
    }
    if (count.hits > count.games) {
      throw InputError(count.place,
                       fmt::format("{} is more than the {} played; correct one of them", count.hits,
                                   counted(count.games.value_or(0), "game")));
    }
  }
}

// Tests the whole distribution. The games that are in no row form one extra cell.
std::optional<validate::Test> test_whole(const Group& group, const std::string& name) {
  const std::uint64_t games = group.counts[0].games.value_or(0);
  const auto of_same_games = [&](const Count& count) { return count.games == games; };
  if (!group.disjoint() || !std::ranges::all_of(group.counts, of_same_games)) return std::nullopt;
  if (group.hits() > games || (group.unlisted() == 0 && group.hits() < games)) {
    throw InputError(group.counts[0].place,
                     fmt::format("the counts of {} add up to {}, but {} were played; correct them",
                                 name, with_commas(group.hits()), counted(games, "game")));
  }
  std::vector<std::uint64_t> counts;
  counts.reserve(group.counts.size() + 1);
  for (const Count& count : group.counts) counts.push_back(count.hits);
  counts.push_back(games - group.hits());
  std::vector<double> chances = group.chances;
  chances.push_back(group.unlisted());
  return validate::distribution_test(name, counts, chances);
}

}  // namespace

Summary summary_of_counts(const Observed& observed, const Scenario& scenario,
                          const Solution& exact) {
  Summary summary = empty_summary(scenario);
  std::ranges::copy(exact.notes, std::back_inserter(summary.notes));
  summary.notes.push_back(
      fmt::format("The counts are those in {}.", observed.counts[0].place.source));
  for (const std::string& note : observed.notes) summary.notes.back() += " " + note;
  if (scenario.measures().given)
    summary.notes.emplace_back(
        "They are taken to be only of games that meet the config's condition.");
  for (auto& [variable, group] : groups_of(observed, exact)) {
    fill_in_games(group, observed.lists_all_seen);
    for (const Count& count : group.counts) {
      const std::uint64_t out_of = count.games.value_or(0);
      const ExactValue& value = exact.metrics.at(count.metric.id());
      summary.games = std::max(summary.games, out_of);
      summary.metrics.push_back(
          {count.metric, out_of, validate::estimate_chance(count.hits, out_of), value});
      summary.tests.push_back(
          validate::chance_test(count.metric.id(), count.hits, out_of, value.value));
    }
    const auto whole = test_whole(group, scenario.measures().variables[variable].name);
    if (whole) summary.tests.push_back(*whole);
  }
  return summary;
}

}  // namespace alea
