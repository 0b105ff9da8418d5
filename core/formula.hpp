// Variables that are worked out from others once a game is over.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/tally.hpp"

namespace alea {

class Formula {
 public:
  virtual ~Formula() = default;

  // Gives each game's value in real units. Unless `counted` is empty, it may skip the games that
  // have 0 there. Thread-safe.
  virtual void evaluate(const Batch& batch, std::span<const std::int64_t> counted,
                        std::span<double> values) const = 0;

  // Its mean, if it is linear and the means of the metrics that it reads are known.
  using MeanOf = std::function<std::optional<double>(const std::string& metric)>;
  virtual std::optional<double> mean(const MeanOf& /*mean_of*/) const { return std::nullopt; }

  std::vector<int> inputs;  // variables, all of which come before its own
};

// Whether a game's values need finish_games() before they are tallied.
bool needs_finishing(std::span<const Variable> variables);

// Carries each series' last point forward, derives variables, and applies the conditions.
void finish_games(std::span<const Variable> variables, Batch& batch);

// The last two steps, for a caller that wants only some variables. derive() fills one column, and
// also gives the values before they were rounded.
using Unrounded = std::array<double, Batch::kCapacity>;
Unrounded derive(std::span<const Variable> variables, int variable, Batch& batch);
void apply_conditions(std::span<const Variable> variables, Batch& batch);

}  // namespace alea
