#include "engine/compare/pairwise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/compare/pooled_exact.hpp"
#include "engine/jobs/job.hpp"
#include "engine/study/config_keys.hpp"
#include "validate/stopping.hpp"

namespace alea {
namespace {

constexpr double kFamilywiseAlpha = 0.05;
constexpr double kSameValue = 1e-12;  // relative
constexpr double kSameInFixedPoint = 1e-9;

bool excludes(const validate::Estimate& estimate, double value) {
  return estimate.low > value || estimate.high < value;
}

// Whether their strategies have the same settings in every seat, whatever their names.
bool play_alike(const Entrant& a, const Entrant& b, const Entrants& entrants) {
  const auto settings = [](const Strategy& player) { return to_string(player.settings.values()); };
  return std::ranges::equal(entrants.lineups[a.placements[0].lineup],
                            entrants.lineups[b.placements[0].lineup], {}, settings, settings);
}

}  // namespace

PairwiseTests::PairwiseTests(const Scenario& scenario, const Entrants& entrants,
                             const JointGame& joint, const std::vector<Solution>& solutions)
    : scenario_(scenario),
      entrants_(entrants),
      joint_(joint),
      solutions_(solutions),
      direction_(scenario.direction()) {
  for (std::size_t e = 0; e < entrants.all.size(); ++e) {
    exact_.push_back(
        exact_over(entrants.all[e], joint.part(e).metrics[0], solutions, scenario.measures()));
  }
  if (scenario.is_on("until_decided") && !direction_) {
    scenario.keys().refuse(
        "until_decided",
        fmt::format("{} has no better direction, so there is no ranking to settle; set "
                    "better = \"higher\", \"lower\" or {{ near = 0.5 }}",
                    scenario.headline().id()));
  }
}

std::optional<double> PairwiseTests::variance_of(std::size_t entrant, const Tally& tally) const {
  return variance_over(entrants_.all[entrant], joint_.part(entrant).metrics[0], solutions_,
                       joint_.measures(), tally);
}

std::optional<Comparison> PairwiseTests::compare(std::size_t pair, const Tally& tally) const {
  const auto [a, b] = entrants_.pairs[pair];
  const std::optional<double> near = direction_ ? direction_->near : std::nullopt;
  double alpha = kFamilywiseAlpha / static_cast<double>(entrants_.pairs.size() * (near ? 2 : 1));
  if (entrants_.design.sequential) alpha *= validate::alpha_share(tally.games);
  const bool are_alike = play_alike(entrants_.all[a], entrants_.all[b], entrants_);
  const auto tail_of = [&](std::size_t e) {
    if (are_alike) return validate::HeavyTail();
    return validate::heavy_tail(joint_.part(e).metrics[0], joint_.measures(), tally,
                                variance_of(e, tally));
  };
  const auto seen = validate::difference(joint_.pairings()[pair], joint_.measures(), tally, alpha,
                                         {tail_of(a), tail_of(b)});
  if (!seen) return std::nullopt;

  Comparison found{a, b, seen->estimate};
  if (!entrants_.design.round_robin) found.unpaired_factor = seen->unpaired_factor;
  double middle = seen->middle.value;
  if (const auto &first = exact_[a], &second = exact_[b]; first && second) {
    const double rounding =
        (kSameValue + first->tolerance + second->tolerance) * std::abs(first->value);
    const double gap = first->value - second->value;
    found.exact = std::abs(gap) > rounding ? gap : 0;
    middle = first->value - (gap / 2);
    found.equal = found.exact == 0 || (near && std::abs(middle - *near) <= rounding);
  }
  if (are_alike) {
    found.exact = 0;
    found.equal = true;
  }

  // A constant difference that equals the exact one needs no allowance for rare outcomes.
  validate::Estimate& difference = found.difference;
  if (found.exact && difference.standard_error == 0 &&
      std::abs(difference.value - *found.exact) <= kSameInFixedPoint * std::abs(difference.value)) {
    difference.low = difference.high = difference.value;
  }

  // Which is nearer to the target also depends on which side of it their midpoint lies.
  found.decided =
      !found.equal && excludes(difference, 0) && (!near || excludes(seen->middle, *near));
  const double gap = found.exact.value_or(difference.value);
  if (found.decided || found.equal || gap == 0 || middle == near) return found;
  found.games_to_decide = std::max(
      {validate::games_to_show(gap, difference, tally.games, alpha),
       near ? validate::games_to_show(middle - *near, seen->middle, tally.games, alpha) : 0,
       2 * static_cast<double>(tally.games)});
  return found;
}

std::vector<Comparison> PairwiseTests::comparisons(const Tally& tally) const {
  std::vector<Comparison> all;
  for (std::size_t pair = 0; pair < entrants_.pairs.size(); ++pair) {
    if (const auto found = compare(pair, tally)) all.push_back(*found);
  }
  return all;
}

StopDecision PairwiseTests::until_precise(const std::vector<Comparison>& all,
                                          const Tally& tally) const {
  StopDecision decision{Stopped::precision};
  for (std::size_t e = 0; e < entrants_.all.size(); ++e) {
    const StopDecision own = decide_on_precision(joint_.part(e).metrics[0], joint_.measures(),
                                                 tally, variance_of(e, tally), scenario_);
    if (own.stop == Stopped::games) return own;
    if (!own.stop) decision.stop.reset();
    decision.games_needed = std::max(decision.games_needed, own.games_needed);
  }
  const double precision = scenario_.precision().value_or(0);
  for (const Comparison& pair : all) {
    if (pair.difference.half_width() > precision) decision.stop.reset();
    decision.games_needed = std::max(
        decision.games_needed, validate::games_to_reach(precision, pair.difference, tally.games));
  }
  return decision;
}

// Equal pairs are never decided. If only they remain and there is no cap, the run stops at the
// default number of games.
StopDecision PairwiseTests::until_decided(const std::vector<Comparison>& all,
                                          const Tally& tally) const {
  const auto pairs = std::ssize(entrants_.pairs);
  const auto decided = std::ranges::count(all, true, &Comparison::decided);
  if (decided == pairs) return {Stopped::decided};
  const bool only_equals = decided + std::ranges::count(all, true, &Comparison::equal) == pairs;
  std::uint64_t cap = only_equals ? kDefaultGames : kGamesToGiveUp;
  if (scenario_.keys().has("games") || scenario_.precision()) cap = scenario_.games();
  if (tally.games >= cap) return {Stopped::games};

  const auto most = static_cast<double>(cap);
  StopDecision decision;
  for (const Comparison& pair : all) {
    if (pair.decided) continue;
    decision.games_needed =
        std::clamp(pair.games_to_decide.value_or(most), decision.games_needed, most);
  }
  return decision;
}

StopDecision PairwiseTests::decision(const Tally& tally) const {
  const std::vector<Comparison> all = comparisons(tally);
  if (!scenario_.precision()) return until_decided(all, tally);
  const StopDecision precise = until_precise(all, tally);
  if (!scenario_.is_on("until_decided")) return precise;
  const StopDecision decided = until_decided(all, tally);
  if (decided.stop == Stopped::decided) return decided;
  return {precise.stop, std::min(precise.games_needed, decided.games_needed)};
}

std::optional<double> mean_estimate_of(const std::string& candidate,
                                       std::span<const Summary> summaries) {
  double sum = 0;
  int count = 0;
  for (const Summary& summary : summaries) {
    const MetricResult* row = summary.headline_row();
    if (summary.candidate != candidate || summary.opponent == candidate || row == nullptr ||
        !row->estimate)
      continue;
    sum += row->estimate->value;
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

void rank_candidates(std::span<Summary> summaries) {
  std::map<std::string, double> utilities;
  for (const Summary& summary : summaries) {
    if (!summary.direction || utilities.contains(summary.candidate)) continue;
    const auto mean_estimate = mean_estimate_of(summary.candidate, summaries);
    if (mean_estimate) utilities[summary.candidate] = summary.direction->utility(*mean_estimate);
  }
  for (Summary& summary : summaries) {
    const auto own = utilities.find(summary.candidate);
    if (own == utilities.end()) continue;
    const auto is_ahead = [&](const auto& other) { return other.second > own->second; };
    summary.rank = 1 + static_cast<int>(std::ranges::count_if(utilities, is_ahead));
  }
}

}  // namespace alea
