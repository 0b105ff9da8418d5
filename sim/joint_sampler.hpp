// Several games played on the same dice, as one game whose variables are made from theirs.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/sampler.hpp"

namespace alea::sim {

// One game's contribution to a joint variable.
struct Contribution {
  enum class As : std::uint8_t {
    value,
    shortfall,  // how far the value is below `to`
    hit,        // 1 if the value is in from..to
  };

  std::size_t sampler;
  int variable;
  As as = As::value;
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::optional<int> given;  // it adds nothing in a game in which this variable is 0
};

// Variable v is the sum of readings[v].
std::unique_ptr<Sampler> joint_sampler(std::vector<std::unique_ptr<Sampler>> samplers,
                                       std::vector<Variable> variables,
                                       const std::vector<std::vector<Contribution>>& readings);

}  // namespace alea::sim
