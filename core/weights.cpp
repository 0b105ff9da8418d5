#include "core/weights.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

namespace alea {
namespace {

constexpr double kLargestWhole = 0x1p53;

struct SimpleFraction {
  double above, below;
};

// A fraction of small terms, or a decimal of up to nine places, that rounds to the number.
std::optional<SimpleFraction> simple_fraction(double number) {
  constexpr double kLargestBelow = 1e6;
  constexpr double kNinePlaces = 1e9;
  SimpleFraction earlier = {1, 0};
  SimpleFraction convergent = {std::floor(number), 1};
  for (double rest = number - convergent.above; convergent.below <= kLargestBelow;) {
    if (convergent.above / convergent.below == number) return convergent;
    if (rest == 0) break;
    const double term = std::floor(1 / rest);
    rest = (1 / rest) - term;
    earlier = std::exchange(convergent, {(term * convergent.above) + earlier.above,
                                         (term * convergent.below) + earlier.below});
  }
  const double billionths = std::round(number * kNinePlaces);
  if (billionths >= kLargestWhole || billionths / kNinePlaces != number) return std::nullopt;
  return SimpleFraction{billionths, kNinePlaces};
}

}  // namespace

void Weights::assign(std::span<const double> ways) {
  ways_.assign(ways.begin(), ways.end());
  fractions_.clear();
  tail_ = 0;
  total_ = std::accumulate(ways.begin(), ways.end(), 0.0);
  const auto is_whole = [](double way) {
    return way == static_cast<double>(static_cast<std::int64_t>(way));
  };
  are_whole_ = total_ < kLargestWhole && std::ranges::all_of(ways, is_whole);
  if (!are_whole_ && total_ < kLargestWhole) make_whole();
  share_out_slots();
}

void Weights::make_whole() {
  std::vector<SimpleFraction> simple;
  double common = 1;
  for (const double way : ways_) {
    const auto fraction = simple_fraction(way);
    if (!fraction) return;
    simple.push_back(*fraction);
    common *= fraction->below /
              static_cast<double>(std::gcd(std::llround(common), std::llround(fraction->below)));
    if (common * std::max(1.0, 2 * total_) >= kLargestWhole) return;
  }
  std::ranges::transform(simple, ways_.begin(),
                         [&](SimpleFraction way) { return way.above * (common / way.below); });
  total_ = std::accumulate(ways_.begin(), ways_.end(), 0.0);
  are_whole_ = true;
}

Weights Weights::of_chance(double chance) {
  const auto simple = simple_fraction(chance);
  return simple ? Weights(std::array{simple->above, simple->below - simple->above})
                : of_rounded(std::array{chance, 1 - chance});
}

Weights Weights::of_rounded(std::span<const double> chances, std::vector<std::string> fractions,
                            double tail) {
  Weights weights;
  weights.ways_.assign(chances.begin(), chances.end());
  weights.total_ = std::accumulate(chances.begin(), chances.end(), 0.0);
  weights.fractions_ = std::move(fractions);
  weights.tail_ = tail;
  weights.share_out_slots();
  return weights;
}

int Weights::next_possible(int after) const {
  int next = after + 1;
  while (next < size() && ways_[next] == 0) ++next;
  return next;
}

// A seed's games depend on these numbers of slots. They keep tables small, and second draws rare.
void Weights::share_out_slots() {
  const auto possible =
      static_cast<double>(std::ranges::count_if(ways_, [](double way) { return way > 0; }));
  const bool has_units = are_whole_ && has_unit_slots(total_, possible);
  const auto is_likely = [&](double way) { return 8 * possible * way >= total_; };
  slots_ = has_units ? static_cast<int>(total_)
                     : 12 + (4 * static_cast<int>(std::ranges::count_if(ways_, is_likely)));
  ends_.resize(ways_.size());
  int used = 0;
  for (int i = 0; i < size(); ++i)
    ends_[i] = used += static_cast<int>(has_units ? ways_[i] : chance(i) * slots_);
}

Weights Weights::rest() const {
  std::vector<double> rounded_off(ways_.size());
  for (int i = 0; i < size(); ++i)
    rounded_off[i] = (chance(i) * slots_) - (ends_[i] - (i > 0 ? ends_[i - 1] : 0));
  return of_rounded(rounded_off);
}

}  // namespace alea
