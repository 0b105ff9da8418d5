// A policy: a function from a situation to an action.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/weights.hpp"

namespace alea {

// The random numbers of a randomised strategy, separate from the game's dice.
class Rng {
 public:
  virtual ~Rng() = default;
  // One of 0..count-1, each as likely.
  virtual int below(int count) = 0;

  // A script's draws. They count from 0 too.
  virtual int roll_for_script(int sides) { return below(sides); }
  virtual int pick_for_script(const Weights& weights) {
    return weights.draw([this](int slots) { return below(slots); });
  }
};

template <class Situation, class Choice>
using Policy = std::function<Choice(const Situation&, Rng&)>;

// Enumerates every sequence of draws, which turns a policy into a distribution over actions:
//
//   EnumeratingRng rng;
//   do { use(policy(situation, rng), rng.one_in()); } while (rng.next());
class EnumeratingRng final : public Rng {
 public:
  struct Draw {
    int value;
    int count;
    std::optional<Weights> weights;  // unless the values are equally likely
  };

  int below(int count) override {
    if (used_ == draws_.size()) draws_.push_back({0, count});
    return draws_[used_++].value;
  }
  // These throw TooLarge if the sequences would be too many.
  int roll_for_script(int sides) override;
  int pick_for_script(const Weights& weights) override;

  // The current sequence. It has a probability of 1 / one_in().
  std::span<const Draw> draws() const { return draws_; }
  double one_in() const {
    double ways = 1;
    for (const auto& [value, count, weights] : draws_)
      ways *= weights ? weights->total() / weights->ways(value) : count;
    return ways;
  }
  bool is_weighted() const;
  // How many there would be, if all had draws like this one's.
  double sequences() const;

  // Moves to the next sequence; false after the last.
  bool next() {
    for (used_ = 0; !draws_.empty(); draws_.pop_back()) {
      auto& [value, count, weights] = draws_.back();
      value = weights ? weights->next_possible(value) : value + 1;
      if (value < count) return true;
    }
    return false;
  }

 private:
  void refuse_many() const;

  std::vector<Draw> draws_;
  std::size_t used_ = 0;
};

}  // namespace alea
