// Fits a network's weights to examples, by stochastic gradient descent.
#pragma once

#include <span>
#include <vector>

#include "games/custom/learned/self_play.hpp"
#include "games/custom/learned/sharing.hpp"

namespace alea::learning {

class Learner {
 public:
  // With no parameters to go on from, it starts from small random ones.
  Learner(const Network& network, std::vector<Row> parameters);

  const std::vector<Row>& parameters() const { return parameters_; }
  std::vector<Row> weights() const { return sharing_.merged(parameters_); }

  // Takes the examples once each, in an order that follows from `number`. Each step is normalised,
  // so `rate` is the share of an example's error that it removes, whatever the number of inputs.
  void learn(std::span<const Examples> batch, double rate, std::uint64_t number);

 private:
  void start_at_random();
  void learn(const Examples::Example& example, std::span<const Term> inputs, float rate);

  const Network& network_;
  Sharing sharing_;
  std::vector<Row> parameters_;
  std::vector<Term> terms_;
};

}  // namespace alea::learning
