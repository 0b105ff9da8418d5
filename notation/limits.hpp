#pragma once

#include "notation/notation.hpp"

namespace alea::notation {

// Refuses dice that never stop, too many dice, and values that could be too large.
void check_limits(const Notation& notation);

}  // namespace alea::notation
