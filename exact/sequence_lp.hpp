// An equilibrium by linear programming (Koller, Megiddo and von Stengel, 1996), with COIN-OR's Clp.
#pragma once

#include "exact/sequence_form.hpp"

namespace alea::exact {

// The guarantees come from best responses, so any inaccuracy of the solver shows in the gap.
Profile solve_linear_program(const SequenceForm& game);

}  // namespace alea::exact
