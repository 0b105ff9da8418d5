#include "core/policy.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/words.hpp"

namespace alea {

int EnumeratingRng::roll_for_script(int sides) {
  const int value = below(sides);
  refuse_many();
  return value;
}

int EnumeratingRng::pick_for_script(const Weights& weights) {
  if (used_ == draws_.size()) draws_.push_back({weights.next_possible(), weights.size(), weights});
  refuse_many();
  return draws_[used_++].value;
}

bool EnumeratingRng::is_weighted() const {
  return std::ranges::any_of(draws_, [](const Draw& draw) { return draw.weights.has_value(); });
}

double EnumeratingRng::sequences() const {
  double product = 1;
  for (const Draw& draw : draws_) product *= draw.count;
  return product;
}

void EnumeratingRng::refuse_many() const {
  constexpr std::uint64_t kMostSequences = 65'536;
  constexpr std::size_t kMostDraws = 200;
  if (sequences() <= kMostSequences && draws_.size() <= kMostDraws) return;
  throw TooLarge(fmt::format(
      "too large to solve exactly: a script's rolls for one move can fall in over {} ways; decide "
      "with one chance() or one weighted roll, and no loop",
      with_commas(kMostSequences)));
}

}  // namespace alea
