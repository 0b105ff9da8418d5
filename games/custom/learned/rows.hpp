// The arithmetic of a network with one hidden layer, whose weights are rows of one matrix. Every
// sum is taken in a fixed order, so the digits are the same with any instruction set.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace alea::learning {

inline constexpr std::size_t kHiddenUnits = 64;

// The slope of a leaky ReLU below zero.
inline constexpr float kLeak = 0.1F;

// A weight for each hidden unit.
struct alignas(64) Row : std::array<float, kHiddenUnits> {};

// An entry of a sparse vector.
struct Term {
  std::uint32_t row;
  float amount;
};

Row weighted_sum(const Row* rows, std::span<const Term> terms);

// The network's output for these inputs. The first hidden unit is always 1, and is the bias.
float forward(const Row* rows, std::span<const Term> inputs, const Row& output_weights);

struct Gradient {
  Row hidden;  // the activations, which are the gradient of the output weights
  Row inner;   // the gradient of an input's row, for each unit of that input
  float output;
};
Gradient gradient(const Row* rows, std::span<const Term> inputs, const Row& output_weights);

// Adds `step` times `direction` times its amount to each term's row.
void add_to_rows(Row* rows, std::span<const Term> terms, const Row& direction, float step);

// Running means of a row's gradient, and of its square.
struct AdamMoments {
  Row first, second;
};
struct AdamStep {
  float first_decay, second_decay;
  float rate;
  float epsilon;
  float kept;  // of each weight, by weight decay
};
// Moves the weights up their gradients, and sets those to zero.
void adam_update(std::span<Row> weights, Row* gradients, AdamMoments* moments, AdamStep step);

}  // namespace alea::learning
