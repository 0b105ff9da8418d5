#pragma once

#include "core/context.hpp"
#include "core/solution.hpp"

namespace alea {

// Unwinds a solver that has been asked to stop, with what it has already proved.
struct PartlySolved : Interrupted {
  explicit PartlySolved(Solution found) : so_far(std::make_shared<Solution>(std::move(found))) {}

  std::shared_ptr<const Solution> so_far;
};

}  // namespace alea
