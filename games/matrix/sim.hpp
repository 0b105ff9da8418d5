#pragma once

#include <memory>

#include "games/matrix/matrix.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Matrix& game, const MatrixPolicies& policies,
                                     const Measures& measures);

}  // namespace alea::sim
