#include "script/chance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <string>
#include <unordered_map>

#include "notation/exact/distribution.hpp"
#include "script/sandbox.hpp"

namespace alea::lua {
namespace {

constexpr double kMostStepsOfARoll = 3e9;
constexpr double kMostBitsOfAFraction = 512;
constexpr std::size_t kMostFractions = 10'000;
constexpr std::size_t kMostTotalsKept = 4'000'000;

Weights weights_of(const notation::Counts& counts) {
  const bool is_whole = counts.is_complete() && notation::bits_in(counts.total) <= 53;
  const bool has_fractions = !is_whole && counts.is_complete() &&
                             counts.terms.size() <= kMostFractions &&
                             notation::bits_in(counts.total) <= kMostBitsOfAFraction;
  std::vector<double> ways;
  std::vector<std::string> fractions;
  ways.reserve(counts.terms.size());
  for (const notation::Term& term : counts.terms) {
    ways.push_back(is_whole ? term.ways.get_d() : counts.rough_chance(term.ways));
    if (has_fractions) fractions.push_back(counts.chance(term.ways).get_str());
  }
  return is_whole ? Weights(ways)
                  : Weights::of_rounded(ways, std::move(fractions), counts.missing());
}

WeightedRoll counted_roll(std::string_view text) {
  const std::string too_large = fmt::format(
      "the roll {} is too large to count; roll it in parts, or a die at a time", in_quotes(text));
  try {
    const notation::Notation parsed = notation::parse(text);
    notation::Work work(kMostStepsOfARoll);
    const notation::Counts counts = notation::distribution_of(parsed, work);
    WeightedRoll roll = {weights_of(counts), std::vector<std::int64_t>(counts.terms.size()),
                         parsed.notes};
    if (roll.weights.slots() > Weights::kMostSlots) throw Fault(too_large);
    std::ranges::transform(counts.terms, roll.totals.begin(), &notation::Term::value);
    return roll;
  } catch (const TooLarge&) {
    throw Fault(too_large);
  } catch (const InputError& error) {
    throw Fault(error.what());
  }
}

struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)
};

void check_size(std::size_t keys) {
  if (keys > Weights::kMostOutcomes)
    throw Fault(
        fmt::format("the table has over {} keys; use fewer", with_commas(Weights::kMostOutcomes)));
}

}  // namespace

const WeightedRoll& weighted_roll(std::string_view notation) {
  thread_local std::unordered_map<std::string, WeightedRoll, TextHash, std::equal_to<>> known;
  thread_local std::size_t totals_kept = 0;
  if (const auto found = known.find(notation); found != known.end()) return found->second;
  if (totals_kept > kMostTotalsKept) {
    known.clear();
    totals_kept = 0;
  }
  const WeightedRoll& roll = known.emplace(notation, counted_roll(notation)).first->second;
  totals_kept += 20 + roll.totals.size();
  return roll;
}

const Weights& weights_of_chance(double times, double out_of) {
  struct Known {
    double chance = -1;
    Weights weights;
  };
  thread_local std::array<Known, 64> recent;
  const bool is_a_chance = times >= 0 && times <= out_of && out_of > 0 && std::isfinite(out_of);
  if (!is_a_chance) {
    throw Fault(
        out_of == 1
            ? fmt::format("a chance is from 0 to 1, and this is {}; write 30% as chance(0.3) or "
                          "chance(30, 100)",
                          times)
            : fmt::format(
                  "chance({}, {}) is not from 0 to 1; write 18 times in 37 as chance(18, 37)",
                  times, out_of));
  }
  const double chance = times / out_of;
  Known& known = recent[(std::bit_cast<std::uint64_t>(chance) * 0x9E3779B97F4A7C15) >> 58U];
  if (known.chance != chance) known = {chance, Weights::of_chance(chance)};
  if (known.weights.are_whole() || out_of == 1) return known.weights;
  return weights_of_table(std::array{times, out_of - times});
}

const Weights& weights_of_table(std::span<const double> weights) {
  thread_local Weights own;
  check_size(weights.size());
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::isfinite(total) ||
      std::ranges::any_of(weights, [](double weight) { return weight < 0; }))
    throw Fault("a weight is negative, infinite or NaN; give each key a number from 0 up");
  if (total == 0) throw Fault("every weight is 0; give some key a weight above 0");
  own.assign(weights);
  return own;
}

void check_deck(std::span<const double> counts, std::int64_t cards) {
  constexpr double kMostOfACard = 1e9;
  check_size(counts.size());
  double total = 0;
  for (const double count : counts) {
    const bool is_in_range = count >= 0 && count <= kMostOfACard;
    if (!is_in_range || count != static_cast<double>(static_cast<std::int64_t>(count)))
      throw Fault(fmt::format(
          "the deck has {} of a card; each count must be a whole number from 0 to a billion",
          count));
    total += count;
  }
  if (cards < 0) throw Fault(fmt::format("a hand cannot have {} cards; draw 0 or more", cards));
  if (static_cast<double>(cards) > total) {
    throw Fault(
        fmt::format("the deck has {} left, too few to draw {}; count them first, or put cards back",
                    counted(static_cast<std::uint64_t>(total), "card"), cards));
  }
}

}  // namespace alea::lua
