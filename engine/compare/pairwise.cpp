#include "alea/app/compare/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "alea/app/play/job.hpp"
#include "alea/app/study/config_keys.hpp"
#include "alea/validate/stopping.hpp"

namespace alea::app {
namespace {

constexpr double kChanceOfAnyMiss = 0.05;
constexpr double kSameValue = 1e-12;  // relative
constexpr double kSameInFixedPoint = 1e-9;

bool excludes(const validate::Estimate& estimate, double value) {
  return estimate.low > value || estimate.high < value;
}

// The same settings under any name, seat for seat.
bool play_alike(const Entrant& a, const Entrant& b, const Entrants& entrants) {
  const auto settings = [](const Strategy& player) { return to_string(player.settings.values()); };
  return std::ranges::equal(entrants.tables[a.sittings[0].table],
                            entrants.tables[b.sittings[0].table], {}, settings, settings);
}

}  // namespace

Judge::Judge(const Study& study, const Entrants& entrants, const Panel& panel,
             const std::vector<Solution>& solutions)
    : study_(study), entrants_(entrants), panel_(panel), solutions_(solutions), aim_(study.aim()) {
  for (std::size_t e = 0; e < entrants.all.size(); ++e) {
    exact_.push_back(exact_over(entrants.all[e], panel.part(e).metrics[0], solutions));
  }
  if (study.says("until_decided") && !aim_) {
    study.keys().refuse(
        "until_decided",
        fmt::format("{} has no better direction, so there is no ranking to settle; set "
                    "better = \"higher\", \"lower\" or {{ near = 0.5 }}",
                    study.headline().id()));
  }
}

std::optional<double> Judge::variance_of(std::size_t entrant, const Tally& tally) const {
  return variance_over(entrants_.all[entrant], panel_.part(entrant).metrics[0], solutions_,
                       panel_.measures(), tally);
}

std::optional<Comparison> Judge::compare(std::size_t pair, const Tally& tally) const {
  const auto [a, b] = entrants_.pairs[pair];
  const std::optional<double> near = aim_ ? aim_->near : std::nullopt;
  double alpha = kChanceOfAnyMiss / static_cast<double>(entrants_.pairs.size() * (near ? 2 : 1));
  if (entrants_.contest.sequential) alpha *= validate::share_of_look(tally.games);
  const bool are_alike = play_alike(entrants_.all[a], entrants_.all[b], entrants_);
  const auto tail_of = [&](std::size_t e) {
    if (are_alike) return validate::HeavyTail();
    return validate::heavy_tail(panel_.part(e).metrics[0], panel_.measures(), tally,
                                variance_of(e, tally));
  };
  const auto seen = validate::difference(panel_.pairings()[pair], panel_.measures(), tally, alpha,
                                         {tail_of(a), tail_of(b)});
  if (!seen) return std::nullopt;

  Comparison found{a, b, seen->estimate};
  if (!entrants_.contest.round_robin) found.unpaired_factor = seen->unpaired_factor;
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

  // A difference that never varied and is the exact one has no rare exceptions to allow for.
  validate::Estimate& difference = found.difference;
  if (found.exact && difference.standard_error == 0 &&
      std::abs(difference.value - *found.exact) <= kSameInFixedPoint * std::abs(difference.value)) {
    difference.low = difference.high = difference.value;
  }

  // Which of two is nearer to a value also depends on the side that their middle is on.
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

std::vector<Comparison> Judge::comparisons(const Tally& tally) const {
  std::vector<Comparison> all;
  for (std::size_t pair = 0; pair < entrants_.pairs.size(); ++pair) {
    if (const auto found = compare(pair, tally)) all.push_back(*found);
  }
  return all;
}

Outlook Judge::until_precise(const std::vector<Comparison>& all, const Tally& tally) const {
  Outlook outlook{Stopped::precision};
  for (std::size_t e = 0; e < entrants_.all.size(); ++e) {
    const Outlook own = precision_outlook(panel_.part(e).metrics[0], panel_.measures(), tally,
                                          variance_of(e, tally), study_);
    if (own.stop == Stopped::games) return own;
    if (!own.stop) outlook.stop.reset();
    outlook.games_needed = std::max(outlook.games_needed, own.games_needed);
  }
  const double precision = study_.precision().value_or(0);
  for (const Comparison& pair : all) {
    if (pair.difference.half_width() > precision) outlook.stop.reset();
    outlook.games_needed = std::max(
        outlook.games_needed, validate::games_to_reach(precision, pair.difference, tally.games));
  }
  return outlook;
}

// Equals are never decided. With no cap, they do not hold a run up beyond the usual length.
Outlook Judge::until_decided(const std::vector<Comparison>& all, const Tally& tally) const {
  const auto pairs = std::ssize(entrants_.pairs);
  const auto decided = std::ranges::count(all, true, &Comparison::decided);
  if (decided == pairs) return {Stopped::decided};
  const bool only_equals = decided + std::ranges::count(all, true, &Comparison::equal) == pairs;
  std::uint64_t cap = only_equals ? kUsualGames : kGamesToGiveUp;
  if (study_.keys().has("games") || study_.precision()) cap = study_.games();
  if (tally.games >= cap) return {Stopped::games};

  const auto most = static_cast<double>(cap);
  Outlook outlook;
  for (const Comparison& pair : all) {
    if (pair.decided) continue;
    outlook.games_needed =
        std::clamp(pair.games_to_decide.value_or(most), outlook.games_needed, most);
  }
  return outlook;
}

Outlook Judge::outlook(const Tally& tally) const {
  const std::vector<Comparison> all = comparisons(tally);
  if (!study_.precision()) return until_decided(all, tally);
  const Outlook precise = until_precise(all, tally);
  if (!study_.says("until_decided")) return precise;
  const Outlook decided = until_decided(all, tally);
  if (decided.stop == Stopped::decided) return decided;
  return {precise.stop, std::min(precise.games_needed, decided.games_needed)};
}

std::optional<double> standing_of(const std::string& candidate, std::span<const Result> results) {
  double sum = 0;
  int count = 0;
  for (const Result& result : results) {
    const MetricResult* row = result.headline_row();
    if (result.candidate != candidate || result.opponent == candidate || row == nullptr ||
        !row->estimate)
      continue;
    sum += row->estimate->value;
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

void rank_candidates(std::span<Result> results) {
  std::map<std::string, double> merits;
  for (const Result& result : results) {
    if (!result.aim || merits.contains(result.candidate)) continue;
    const auto standing = standing_of(result.candidate, results);
    if (standing) merits[result.candidate] = result.aim->merit(*standing);
  }
  for (Result& result : results) {
    const auto own = merits.find(result.candidate);
    if (own == merits.end()) continue;
    const auto is_ahead = [&](const auto& other) { return other.second > own->second; };
    result.rank = 1 + static_cast<int>(std::ranges::count_if(merits, is_ahead));
  }
}

}  // namespace alea::app
