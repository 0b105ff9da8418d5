// The dice are laid out in order, a face at a time, from one end. A state is how many have been
// laid, with the polynomial of their score. Past some position, the boundary, all dice are kept or
// all are dropped. So a state need be followed only until a face takes it past there, and those
// ways are all of its ways less the ways of the states that it leads to.
#include "notation/exact/kept_dice.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace alea::notation {
namespace {

// The positions of the kept dice among the sorted ones.
struct Window {
  std::int64_t overlap(std::int64_t from, std::int64_t to) const {
    return std::max<std::int64_t>(0, std::min(to, end) - std::max(from, begin));
  }

  std::int64_t begin, end;
};

Window window_of(std::span<const Selection> selections, std::int64_t dice) {
  Window kept = {0, dice};
  for (const auto [keeps, highest, count] : selections) {
    const std::int64_t named = std::min(count, kept.end - kept.begin);
    const std::int64_t dropped = keeps ? kept.end - kept.begin - named : named;
    keeps == highest ? kept.begin += dropped : kept.end -= dropped;
  }
  return kept;
}

// One of the two orders in which the dice can be laid.
struct Layout {
  Layout(Window window, std::int64_t dice)
      : kept(window),
        keeps_rest(window.end == dice),
        boundary(keeps_rest ? window.begin : window.end) {}

  // Roughly, the terms that are handled for each face.
  double cost(std::int64_t dice, double spread) const {
    const auto states = static_cast<double>(boundary);
    if (boundary <= 1 && !keeps_rest) return states;
    if (keeps_rest && boundary == 0) return 0;
    if (keeps_rest) return (states + 3) * (states + (5 * static_cast<double>(dice) * spread));
    return states * states * (1 + (static_cast<double>(kept.end - kept.begin) * spread / 12)) / 2;
  }

  Window kept;
  bool keeps_rest;
  std::int64_t boundary;
};

class KeptScore {
 public:
  KeptScore(std::span<const ScoredFace> faces, DiceOfEachKind dice, const Layout& layout,
            Work& work)
      : faces_(faces), dice_(dice), layout_(layout), work_(work), result_(work) {
    std::array<PolynomialSum, 2> rest = {PolynomialSum(work), PolynomialSum(work)};
    for (const ScoredFace& face : faces) rest[face.kind][rest_score(face)] += face.ways;
    rest_ = {rest[0].take(), rest[1].take()};
  }

  Polynomial run() {
    if (layout_.boundary == 0) return ways_of_rest({});
    states_[{}] = {{0, 1}};
    for (std::size_t face = 0; face < faces_.size(); ++face) {
      add_finished(face);
      lay(faces_[face]);
    }
    return result_.take();
  }

 private:
  std::int64_t rest_score(const ScoredFace& face) const {
    return layout_.keeps_rest ? face.score : 0;
  }

  // What a state's score lacks if this face takes it to the boundary.
  std::int64_t shift(DiceOfEachKind laid, const ScoredFace& face) const {
    const std::int64_t from = laid[0] + laid[1];
    return face.score * (layout_.keeps_rest ? from - layout_.boundary
                                            : layout_.kept.overlap(from, layout_.boundary));
  }

  const Polynomial& rest_to_the(int kind, std::int64_t exponent) {
    auto& known = powers_[kind];
    const auto [found, is_new] = known.try_emplace(exponent);
    if (!is_new) return found->second;
    const auto lower = known.find(exponent - 1);
    return found->second = lower != known.end() ? product(lower->second, rest_[kind], work_)
                                                : power(rest_[kind], exponent, work_);
  }

  Polynomial ways_of_rest(DiceOfEachKind laid) {
    const Polynomial& first = rest_to_the(0, dice_[0] - laid[0]);
    return dice_[1] == laid[1] ? first : product(first, rest_to_the(1, dice_[1] - laid[1]), work_);
  }

  // All the ways of each state count for this face, and against the one before.
  void add_finished(std::size_t face) {
    powers_ = {};
    for (const auto& [laid, score] : states_ | std::views::reverse) {
      const Polynomial rest = ways_of_rest(laid);
      if (rest.empty()) continue;
      // One of the two is a single term, of the value 0.
      const Polynomial& terms = layout_.keeps_rest ? rest : score;
      const mpz_class& factor = (layout_.keeps_rest ? score : rest)[0].ways;
      result_.add(terms, shift(laid, faces_[face]), factor);
      if (face > 0) result_.add(terms, shift(laid, faces_[face - 1]), -factor);
    }
  }

  void lay(const ScoredFace& face) {
    Polynomial& rest = rest_[face.kind];
    const auto own = std::ranges::lower_bound(rest, rest_score(face), {}, &Term::value);
    own->ways -= face.ways;
    if (own->ways == 0) rest.erase(own);

    std::map<DiceOfEachKind, PolynomialSum> next;
    for (const auto& [laid, score] : states_) {
      const std::int64_t from = laid[0] + laid[1];
      const std::int64_t left = dice_[face.kind] - laid[face.kind];
      mpz_class ways = 1;  // in which `count` of those dice show the face
      DiceOfEachKind then = laid;
      for (std::int64_t count = 0; count <= left && from + count < layout_.boundary;
           ++count, ++then[face.kind]) {
        if (count == left || !rest.empty())
          next.try_emplace(then, work_)
              .first->second.add(score, face.score * layout_.kept.overlap(from, from + count),
                                 ways);
        ways = ways * face.ways * static_cast<long>(left - count) / static_cast<long>(count + 1);
      }
    }
    states_.clear();
    for (auto& [laid, sum] : next) states_[laid] = sum.take();
  }

  std::span<const ScoredFace> faces_;
  DiceOfEachKind dice_;
  Layout layout_;
  Work& work_;
  std::array<Polynomial, 2> rest_;  // by kind: one die, on the faces that are not laid yet
  std::array<std::map<std::int64_t, Polynomial>, 2> powers_;
  std::map<DiceOfEachKind, Polynomial> states_;
  PolynomialSum result_;
};

}  // namespace

Polynomial kept_score(std::vector<ScoredFace> faces, DiceOfEachKind dice,
                      std::span<const Selection> selections, Work& work) {
  constexpr double kFewestStepsForATerm = 20;
  const std::int64_t all = dice[0] + dice[1];
  Window kept = window_of(selections, all);
  if (kept.begin == kept.end) {
    for (ScoredFace& face : faces) face.score = 0;
    kept = {0, all};
  }
  const auto [least, most] = std::ranges::minmax(faces | std::views::transform(&ScoredFace::score));
  const double spread =
      std::min(static_cast<double>(most - least), static_cast<double>(faces.size()));
  const Layout upwards(kept, all);
  const Layout downwards({all - kept.end, all - kept.begin}, all);
  const bool goes_down = downwards.cost(all, spread) < upwards.cost(all, spread);
  if (goes_down) std::ranges::reverse(faces);
  const Layout& layout = goes_down ? downwards : upwards;
  const auto count = static_cast<double>(faces.size());
  // Each state's score is multiplied by the ways of the rest, which are long where the dice are
  // many.
  const double limbs = static_cast<double>(all) * std::log2(count) / GMP_NUMB_BITS;
  const double long_products = layout.keeps_rest ? 0 : limbs / static_cast<double>(layout.boundary);
  work.foresee(count * layout.cost(all, spread) * (kFewestStepsForATerm + (20 * long_products)));
  return KeptScore(faces, dice, layout, work).run();
}

}  // namespace alea::notation
