// Several games played on the same dice, as one game whose variables are made from theirs.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "alea/sim/engine.hpp"

namespace alea::sim {

// One game's part in a variable of the panel.
struct Reading {
  enum class As : std::uint8_t {
    value,
    shortfall,  // how far the value is below `to`
    hit,        // 1 if the value is in from..to
  };

  std::size_t engine;
  int variable;
  As as = As::value;
  std::int64_t from = 0;
  std::int64_t to = 0;
};

// Variable v is the sum of readings[v].
std::unique_ptr<Engine> panel_engine(std::vector<std::unique_ptr<Engine>> engines,
                                     std::vector<Variable> variables,
                                     const std::vector<std::vector<Reading>>& readings);

}  // namespace alea::sim
