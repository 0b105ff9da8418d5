// A strategy as the engine sees it: a function from a situation to a choice.
#pragma once

#include <functional>
#include <vector>

namespace alea {

// What a random strategy draws on, apart from the game's dice.
class Luck {
 public:
  virtual ~Luck() = default;
  // One of 0..count-1, each as likely.
  virtual int below(int count) = 0;
};

template <class Situation, class Choice>
using Policy = std::function<Choice(const Situation&, Luck&)>;

// Luck that takes every possible course in turn, which turns a policy into odds over choices:
//
//   EveryCourse luck;
//   do { use(policy(situation, luck), luck.one_in()); } while (luck.next());
class EveryCourse final : public Luck {
 public:
  int below(int count) override;

  // The course just taken had a chance of one in this many.
  double one_in() const;

  // Moves on to the next course; false once all have been taken.
  bool next();

 private:
  struct Draw {
    int value;
    int count;
  };
  std::vector<Draw> draws_;
  std::size_t used_ = 0;
};

}  // namespace alea
