// Plays games with a network in every seat, and finds what each afterstate should have been worth.
// The method is Expected Sarsa(lambda) with control variates, along each seat's own choices.
#pragma once

#include <span>
#include <vector>

#include "games/custom/learned/episode.hpp"
#include "games/custom/learned/network.hpp"

namespace alea::learning {

// How values become a choice.
struct Behaviour {
  double temperature = 0;  // 0 for always the best
  double exploration = 0;  // the share of choices that are made at random
};

struct Examples {
  struct Example {
    std::uint32_t begin, end;  // in `inputs`
    Head head;
    float target;  // the reward to come
  };

  std::vector<Example> examples;
  std::vector<Term> inputs;
};

// A network and its weights, choosing for one thread.
class Chooser {
 public:
  Chooser(const Network& network, std::span<const Row> weights, const Lookahead& lookahead,
          Behaviour behaviour)
      : network_(network), weights_(weights), lookahead_(lookahead), behaviour_(behaviour) {}

  int choose(const Question& question, TrainingRng& rng);

  // Of the last choice. The expected value is for a player that does not explore.
  const OptionValues& values() const { return values_; }
  double expected_value() const { return expected_value_; }

 private:
  const Network& network_;
  std::span<const Row> weights_;
  const Lookahead& lookahead_;
  Behaviour behaviour_;
  OptionValues values_;
  std::vector<double> chances_;
  double expected_value_ = 0;
};

class SelfPlay final : public Agent {
 public:
  SelfPlay(Chooser chooser, const Lookahead& lookahead, Examples& examples)
      : chooser_(std::move(chooser)), lookahead_(lookahead), examples_(examples) {}

  void start() override;
  int choose(const Question& question, const Episode& so_far, TrainingRng& rng) override;

  // Adds the examples of the game that has just been played.
  void finish(const Episode& episode);

 private:
  // Values here are of the whole game, with the reward so far.
  struct Decision {
    Examples::Example example;
    double so_far;    // at the afterstate
    double taken;     // the value of the option that was taken
    double expected;  // and of the choice
  };

  Chooser chooser_;
  const Lookahead& lookahead_;
  Examples& examples_;
  std::vector<Decision> decisions_;
  std::size_t inputs_kept_ = 0;
};

}  // namespace alea::learning
