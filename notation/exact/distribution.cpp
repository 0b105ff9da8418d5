#include "notation/exact/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "notation/exact/kept_dice.hpp"

namespace alea::notation {
namespace {

// The face that stands, once a die has been rolled again as often as it must be.
Counts standing_face(const Pool& pool, Work& work) {
  work.spend(100.0 * pool.sides);
  long again = 0;
  for (int side = 0; side < pool.sides; ++side) again += pool.rerolls(pool.face(side)) ? 1 : 0;
  const auto ways_of = [&](std::int64_t face) -> long {
    if (pool.rerolls_once && again > 0) return again + (pool.rerolls(face) ? 0 : pool.sides);
    return pool.rerolls(face) ? 0 : 1;
  };
  Polynomial faces;
  PolynomialSum listed(work);
  for (int side = 0; side < pool.sides; ++side) {
    const long ways = ways_of(pool.face(side));
    if (!pool.listed.empty()) listed[pool.face(side)] += ways;
    if (pool.listed.empty() && ways > 0) faces.push_back({pool.face(side), ways});
  }
  if (!pool.listed.empty()) faces = listed.take();
  const mpz_class total = all_ways(faces);
  return {std::move(faces), total};
}

class PoolCounter {
 public:
  PoolCounter(const Pool& pool, Work& work)
      : pool_(pool), work_(work), face_(standing_face(pool, work)) {
    for (const Term& term : face_.terms) {
      if (explodes(term.value)) exploding_ways_ += term.ways;
    }
  }

  Counts of(std::int64_t dice) {
    if (dice == 0) return Counts::certain(0);
    if (exploding_ways_ == 0) return kept(face_, dice);
    if (pool_.explosion == Explosion::compounds) return kept(run_of_explosions(dice, false), dice);
    if (pool_.selections.empty()) return sum_of_copies(run_of_explosions(dice, true), dice, work_);
    return kept_with_added_dice(dice);
  }

 private:
  bool explodes(std::int64_t face) const {
    return pool_.explosion != Explosion::none && pool_.exploding.has(face);
  }

  std::int64_t score_of(std::int64_t face) const {
    if (!pool_.successes) return face;
    return (pool_.successes->has(face) ? 1 : 0) -
           (pool_.failures && pool_.failures->has(face) ? 1 : 0);
  }

  Polynomial scored(const Polynomial& faces) const {
    if (!pool_.successes) return faces;
    PolynomialSum scores(work_);
    for (const Term& face : faces) scores[score_of(face.value)] += face.ways;
    return scores.take();
  }

  // Neighbours that score alike need not be told apart.
  std::vector<ScoredFace> scored_faces(const Polynomial& faces, bool by_kind) const {
    std::vector<ScoredFace> all;
    for (const auto& [face, ways] : faces) {
      const int kind = by_kind && explodes(face) ? 1 : 0;
      if (all.empty() || all.back().score != score_of(face) || all.back().kind != kind)
        all.push_back({score_of(face), 0, kind});
      all.back().ways += ways;
    }
    return all;
  }

  Counts kept(const Counts& die, std::int64_t dice) const {
    if (pool_.selections.empty()) return sum_of_copies({scored(die.terms), die.total}, dice, work_);
    Polynomial scores =
        kept_score(scored_faces(die.terms, false), {dice, 0}, pool_.selections, work_);
    return {std::move(scores), power(die.total, dice)};
  }

  // The sum of one die and all that it adds. The runs left out are rare even among so many dice.
  Counts run_of_explosions(std::int64_t dice, bool is_scored) const {
    Polynomial last;
    Polynomial exploding;
    for (const Term& term : face_.terms) (explodes(term.value) ? exploding : last).push_back(term);
    if (is_scored) {
      last = scored(last);
      exploding = scored(exploding);
    }
    const double again = face_.rough_chance(exploding_ways_);
    // Half of the tail is left for rounding.
    const double longest =
        std::ceil(std::log(kExplodingTail / 2 / static_cast<double>(dice)) / std::log(again));
    work_.foresee(20 * longest * longest * static_cast<double>(exploding.size()));
    Counts run = {last, face_.total};
    for (int length = 1; length < longest; ++length) {
      PolynomialSum longer(work_);
      longer.add(last, 0, run.total);
      longer.add(product(exploding, run.terms, work_), 0, 1);
      run = shortened({longer.take(), run.total * face_.total});
    }
    return run;
  }

  // The pool ends with as many faces that do not explode as it had dice, and any number that do.
  Counts kept_with_added_dice(std::int64_t dice) const {
    const std::vector<ScoredFace> faces = scored_faces(face_.terms, true);
    Counts pool{.total = power(face_.total, dice)};
    mpz_class orders = 1;  // in which the added dice can be shared out among the first ones
    for (std::int64_t added = 0;; ++added) {
      PolynomialSum sum(work_);
      sum.add(pool.terms, 0, face_.total);
      sum.add(kept_score(faces, {dice, added}, pool_.selections, work_), 0, orders);
      pool.terms = sum.take();
      if (pool.missing() < kExplodingTail / 2) return shortened(std::move(pool));
      pool.total *= face_.total;
      orders = orders * static_cast<long>(dice + added) / static_cast<long>(added + 1);
    }
  }

  const Pool& pool_;
  Work& work_;
  Counts face_;
  mpz_class exploding_ways_;
};

std::int64_t quotient_rounded_down(std::int64_t a, std::int64_t b) {
  const std::int64_t remainder = ((a % b) + b) % b;  // with the sign of b
  return (a - remainder) / b;
}

Counts of_two(const Notation& notation, const Operation& operation, const Counts& a,
              const Counts& b, Work& work) {
  switch (operation.op) {
    case Operator::add:
      return sum_of(a, b, work);
    case Operator::subtract:
      return sum_of(a, negated(b), work);
    case Operator::multiply:
      return combined(a, b, std::multiplies(), work);
    case Operator::divide:
      if (std::ranges::count(b.terms, 0, &Term::value) > 0) notation.refuse_zero_divisor(operation);
      return combined(a, b, quotient_rounded_down, work);
    case Operator::min:
      return negated(greater_of(negated(a), negated(b), work));
    case Operator::max:
      return greater_of(a, b, work);
    case Operator::less:
      return compared(a, b, {.less = true});
    case Operator::at_most:
      return compared(a, b, {.less = true, .equal = true});
    case Operator::at_least:
      return compared(a, b, {.equal = true, .greater = true});
    case Operator::greater:
      return compared(a, b, {.greater = true});
    default:
      return compared(a, b, {.equal = true});
  }
}

}  // namespace

Counts distribution_of(const Notation& notation, Work& work) {
  std::vector<Counts> stack;
  for (const Operation& operation : notation.operations) {
    if (operation.op == Operator::number) {
      stack.push_back(Counts::certain(operation.number));
    } else if (operation.op == Operator::negate) {
      stack.back() = negated(std::move(stack.back()));
    } else if (operation.op == Operator::pool) {
      if (stack.back().terms[0].value < 0) notation.refuse_negative_count(operation);
      PoolCounter pool(operation.pool, work);
      stack.back() = mixture(stack.back(), [&](std::int64_t dice) { return pool.of(dice); }, work);
    } else {
      const Counts right = std::move(stack.back());
      stack.pop_back();
      stack.back() = of_two(notation, operation, stack.back(), right, work);
    }
  }
  return std::move(stack.back());
}

}  // namespace alea::notation
