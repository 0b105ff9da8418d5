// Estimates the reward that is still to come after each option of a choice.
#pragma once

#include <span>
#include <vector>

#include "games/custom/learned/encoder.hpp"
#include "games/custom/learned/lookahead.hpp"

namespace alea::learning {

// e^x, with the same digits under any C library.
double portable_exp(double x);

// How an output becomes a reward: through the logistic function for a chance, or else in a line.
struct OutputScale {
  double reward_for(double output) const {
    return is_chance ? 1 / (1 + portable_exp(-output)) : mean + (spread * output);
  }

  bool is_chance = true;
  double mean = 0;
  double spread = 1;
};

// All seats share the hidden units. Each seat has an output for each kind of afterstate.
struct Head {
  int seat;
  int stop;
};

struct OptionValue {
  double reward;   // what the step has recorded by the afterstate
  double to_come;  // the network's estimate
  Head head;
  std::uint32_t begin, end;  // its inputs; none if the game is over

  double value() const { return reward + to_come; }
};

// A buffer that is used for one choice after another.
struct OptionValues {
  std::span<const Term> inputs_of(const OptionValue& option) const {
    return std::span(inputs).subspan(option.begin, option.end - option.begin);
  }

  std::vector<OptionValue> options;
  std::vector<Term> inputs;
};

// All but the weights, which change in training.
class Network {
 public:
  Network(Survey survey, int seats, OutputScale scale);

  const Encoder& encoder() const { return encoder_; }
  const OutputScale& scale() const { return scale_; }
  int seats() const { return seats_; }

  std::uint32_t rows() const { return encoder_.rows(); }
  static std::uint32_t bias_row(Head head) { return 2 * ((head.seat * kKindsOfStop) + head.stop); }
  static std::uint32_t output_row(Head head) { return bias_row(head) + 1; }

  void evaluate(std::span<const Row> weights, const Lookahead& lookahead, const Question& question,
                OptionValues& values) const;

 private:
  Encoder encoder_;
  int seats_;
  OutputScale scale_;
};

// The first of the options that have the highest value.
int best_option(std::span<const OptionValue> options);

// Whole weights in proportion to e^(value / temperature). An option that is far behind has none.
void softmax(std::span<const OptionValue> options, double temperature,
             std::vector<double>& weights);

}  // namespace alea::learning
