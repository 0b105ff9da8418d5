#pragma once

#include <memory>
#include <vector>

#include "alea/sim/engine.hpp"
#include "alea/sim/table.hpp"

namespace alea::sim {

// Plays by walking the table with one of the available kernels other than `direct`.
std::unique_ptr<Engine> table_engine(Table table, Kernel kernel, std::vector<Variable> variables);

}  // namespace alea::sim
