// Fits a network's weights to examples, by Adam with weight decay.
#pragma once

#include <span>
#include <vector>

#include "games/custom/learned/self_play.hpp"
#include "games/custom/learned/sharing.hpp"

namespace alea::learning {

class Learner {
 public:
  // With no parameters to go on from, it starts from small random ones.
  // `examples` is about how many it will be given in all.
  Learner(const Network& network, std::vector<Row> parameters, double examples);

  const std::vector<Row>& parameters() const { return parameters_; }
  const std::vector<Row>& weights() const { return weights_; }

  // Takes the examples once each, in an order that follows from `number`.
  void learn(std::span<const Examples> batch, double rate, std::uint64_t number);

  // Leaves it with nothing but its parameters, so that training can be resumed from those.
  void forget_moments();

 private:
  void start_at_random();
  void add_gradient(const Examples::Example& example, std::span<const Term> inputs);
  void update(double rate, std::size_t examples);

  const Network& network_;
  Sharing sharing_;
  std::size_t examples_in_an_update_;
  std::vector<Row> parameters_;
  std::vector<Row> weights_;
  std::vector<Row> weight_gradients_;
  std::vector<Row> gradients_;  // of the parameters
  std::vector<AdamMoments> moments_;
  double first_bias_ = 1;  // the shares of the moments that are still their starting zeros
  double second_bias_ = 1;
};

}  // namespace alea::learning
