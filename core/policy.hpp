// A policy: a function from a situation to an action.
#pragma once

#include <functional>
#include <vector>

namespace alea {

// The random numbers of a randomised strategy, separate from the game's dice.
class Rng {
 public:
  virtual ~Rng() = default;
  // One of 0..count-1, each as likely.
  virtual int below(int count) = 0;
};

template <class Situation, class Choice>
using Policy = std::function<Choice(const Situation&, Rng&)>;

// Enumerates every sequence of draws, which turns a policy into a distribution over actions:
//
//   EnumeratingRng rng;
//   do { use(policy(situation, rng), rng.one_in()); } while (rng.next());
class EnumeratingRng final : public Rng {
 public:
  int below(int count) override {
    if (used_ == draws_.size()) draws_.push_back({0, count});
    return draws_[used_++].value;
  }

  // The current sequence has a probability of 1 / one_in().
  double one_in() const {
    double ways = 1;
    for (const Draw& draw : draws_) ways *= draw.count;
    return ways;
  }

  // Moves to the next sequence; false after the last.
  bool next() {
    used_ = 0;
    while (!draws_.empty() && ++draws_.back().value == draws_.back().count) draws_.pop_back();
    return !draws_.empty();
  }

 private:
  struct Draw {
    int value;
    int count;
  };
  std::vector<Draw> draws_;
  std::size_t used_ = 0;
};

}  // namespace alea
