#include "games/custom/learned/learner.hpp"

#include <algorithm>
#include <cmath>

namespace alea::learning {

namespace {

// It takes thousands of updates to learn how fields act together. But an update visits every row,
// so a large network takes more examples for each.
std::size_t examples_for_each_update(const Network& network, double examples) {
  constexpr double kFewestUpdates = 8000;
  const double wanted = std::clamp(examples / kFewestUpdates, 1.0, 128.0);
  return static_cast<std::size_t>(std::max(wanted, wanted * network.rows() / 512));
}

}  // namespace

Learner::Learner(const Network& network, std::vector<Row> parameters, double examples)
    : network_(network),
      sharing_(network),
      examples_in_an_update_(examples_for_each_update(network, examples)),
      parameters_(std::move(parameters)) {
  if (parameters_.size() != sharing_.parameters()) start_at_random();
  weights_.resize(network.rows());
  weight_gradients_.resize(network.rows());
  gradients_.resize(parameters_.size());
  sharing_.merge(parameters_, weights_);
  forget_moments();
}

void Learner::forget_moments() {
  moments_.assign(parameters_.size(), {});
  first_bias_ = 1;
  second_bias_ = 1;
}

void Learner::start_at_random() {
  constexpr double kLargestInputWeight = 0.03;
  constexpr double kLargestOutputWeight = 0.05;
  TrainingRng rng(Purpose::weights, 0);
  const auto fill = [&](Row& row, double largest) {
    for (float& weight : row) weight = static_cast<float>(largest * ((2 * rng.fraction()) - 1));
  };
  parameters_.resize(sharing_.parameters());
  for (Row& row : parameters_) fill(row, kLargestInputWeight);
  for (int seat = 0; seat < network_.seats(); ++seat) {
    for (int stop = 0; stop < kKindsOfStop; ++stop) {
      const std::span<const Term> terms = sharing_.terms_of(Network::output_row({seat, stop}));
      parameters_[terms.front().row] = {};
      fill(parameters_[terms.back().row], kLargestOutputWeight);
    }
  }
}

void Learner::learn(std::span<const Examples> batch, double rate, std::uint64_t number) {
  std::vector<std::pair<const Examples*, const Examples::Example*>> order;
  TrainingRng rng(Purpose::order, number);
  for (const Examples& part : batch) {
    for (const Examples::Example& example : part.examples) {
      order.emplace_back(&part, &example);
      std::swap(order.back(), order[rng.below(static_cast<int>(order.size()))]);
    }
  }
  const std::size_t size = examples_in_an_update_;
  const std::size_t updates = (order.size() + size - 1) / size;
  for (std::size_t done = 0, next = 1; next <= updates; ++next) {
    const std::size_t end = order.size() * next / updates;
    for (const auto& [part, example] : std::span(order).subspan(done, end - done))
      add_gradient(*example,
                   std::span(part->inputs).subspan(example->begin, example->end - example->begin));
    update(rate, end - std::exchange(done, end));
  }
}

// Of the log-likelihood for a chance, and otherwise of the squared error, with a limit on both.
void Learner::add_gradient(const Examples::Example& example, std::span<const Term> inputs) {
  constexpr double kLargestError = 20;
  const Term output = {Network::output_row(example.head), 1};
  const Gradient found = gradient(weights_.data(), inputs, weights_[output.row]);
  const OutputScale& scale = network_.scale();
  const double error = (example.target - scale.reward_for(found.output)) / scale.spread;
  const auto step = static_cast<float>(std::clamp(error, -kLargestError, kLargestError));
  add_to_rows(weight_gradients_.data(), inputs, found.inner, step);
  add_to_rows(weight_gradients_.data(), {&output, 1}, found.hidden, step);
}

void Learner::update(double rate, std::size_t examples) {
  constexpr double kFirstDecay = 0.9;
  constexpr double kSecondDecay = 0.999;
  constexpr double kEpsilon = 1e-5;
  constexpr double kWeightDecay = 0.01;
  for (std::uint32_t row = 0; row < weights_.size(); ++row) {
    add_to_rows(gradients_.data(), sharing_.terms_of(row), weight_gradients_[row],
                1 / static_cast<float>(examples));
    weight_gradients_[row] = {};
  }
  first_bias_ *= kFirstDecay;
  second_bias_ *= kSecondDecay;
  const double root = std::sqrt(1 - second_bias_);
  adam_update(parameters_, gradients_.data(), moments_.data(),
              {static_cast<float>(kFirstDecay), static_cast<float>(kSecondDecay),
               static_cast<float>(rate * root / (1 - first_bias_)),
               static_cast<float>(kEpsilon * root), static_cast<float>(1 - (rate * kWeightDecay))});
  sharing_.merge(parameters_, weights_);
}

}  // namespace alea::learning
