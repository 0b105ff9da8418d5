#include "games/custom/learned/learner.hpp"

#include <algorithm>

namespace alea::learning {

Learner::Learner(const Network& network, std::vector<Row> parameters)
    : network_(network), sharing_(network), parameters_(std::move(parameters)) {
  if (parameters_.size() != sharing_.parameters()) start_at_random();
}

void Learner::start_at_random() {
  const double kLargestInputWeight = knob("INIT", 0.1);
  const double kLargestOutputWeight = knob("INITOUT", 0.2);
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
  for (const auto& [part, example] : order) {
    learn(*example, std::span(part->inputs).subspan(example->begin, example->end - example->begin),
          static_cast<float>(rate));
  }
}

void Learner::learn(const Examples::Example& example, std::span<const Term> inputs, float rate) {
  terms_.clear();
  float input_square = 0;
  for (const Term& input : inputs) {
    for (const Term& term : sharing_.terms_of(input.row)) {
      const float amount = term.amount * input.amount;
      terms_.push_back({term.row, amount});
      input_square += amount * amount;
    }
  }
  const std::span<const Term> outputs = sharing_.terms_of(Network::output_row(example.head));
  const Gradient found = gradient(parameters_.data(), terms_, outputs);

  // The logistic function's slope is at most a quarter.
  const OutputScale& scale = network_.scale();
  static const double kLargestError = knob("CLIP", 4);
  const double error = (example.target - scale.reward_for(found.output)) /
                       (scale.is_chance ? 0.25 : scale.spread);
  static const float kOut = static_cast<float>(knob("OUT", 1));
  const float step = rate * static_cast<float>(std::clamp(error, -kLargestError, kLargestError)) /
                     ((input_square * found.inner_square) + (2 * kOut * found.hidden_square));
  add_to_rows(parameters_.data(), terms_, found.inner, step);
  add_to_rows(parameters_.data(), outputs, found.hidden, kOut * step);
}

}  // namespace alea::learning
