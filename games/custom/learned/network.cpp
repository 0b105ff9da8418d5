#include "games/custom/learned/network.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace alea::learning {

// 2^k times a Taylor series of the rest, which is good to about 1e-7.
double portable_exp(double x) {
  constexpr double kLargest = 700;
  x = std::clamp(x, -kLargest, kLargest);
  const auto k = static_cast<std::int64_t>((x * std::numbers::log2e) + 1023.5);
  const double r = x - (static_cast<double>(k - 1023) * std::numbers::ln2);
  const double r2 = r * r;
  const double series = (1 + r) + (r2 * ((1.0 / 2) + (r * (1.0 / 6)))) +
                        (r2 * r2 * ((1.0 / 24) + (r * (1.0 / 120)) + (r2 * (1.0 / 720))));
  return series * std::bit_cast<double>(k << 52);
}

Network::Network(Survey survey, int seats, OutputScale scale)
    : encoder_(std::move(survey), bias_row({seats, 0})), seats_(seats), scale_(scale) {}

void Network::evaluate(std::span<const Row> weights, const Lookahead& lookahead,
                       const Question& question, OptionValues& values) const {
  values.options.resize(question.options.count);
  const auto value_option = [&](const Afterstate& after) {
    const std::uint32_t begin = after.option > 0 ? values.options[after.option - 1].end : 0;
    OptionValue& option = values.options[after.option];
    option = {after.reward, 0, {question.seat, after.stop}, begin, begin};
    if (after.position == nullptr) return;

    if (const std::size_t room = begin + encoder_.most_inputs() + 1; values.inputs.size() < room)
      values.inputs.resize(2 * room);
    Term* const first = &values.inputs[begin];
    Term* const last = encoder_.encode(*after.position, after.step_number, first);
    // With secrets, all options have one view. Their last inputs are their own.
    if (lookahead.has_secrets() && last != first)
      option.head.stop = static_cast<int>(last[-1].row % kKindsOfStop);
    *last = {bias_row(option.head), 1};
    option.end = begin + static_cast<std::uint32_t>(last - first) + 1;
    option.to_come = scale_.reward_for(
        forward(weights.data(), values.inputs_of(option), weights[output_row(option.head)]));
  };
  lookahead.look(question, encoder_.survey().counts_steps, std::ref(value_option));
}

int best_option(std::span<const OptionValue> options) {
  return static_cast<int>(std::ranges::max_element(options, {}, &OptionValue::value) -
                          options.begin());
}

void softmax(std::span<const OptionValue> options, double temperature,
             std::vector<double>& weights) {
  constexpr double kWeightOfTheBest = 100;
  const double best = options[best_option(options)].value();
  weights.resize(options.size());
  std::ranges::transform(options, weights.begin(), [&](const OptionValue& option) {
    return std::round(kWeightOfTheBest * portable_exp((option.value() - best) / temperature));
  });
}

}  // namespace alea::learning
