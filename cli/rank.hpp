#pragma once

#include "alea/app/cluster/cluster.hpp"
#include "alea/app/program.hpp"

namespace alea::app {

// The whole program, as one rank of the surroundings' cluster. Only rank 0 writes anything, and
// its status is the command's.
ExitStatus run_rank(const Names& arguments, std::ostream& out, std::ostream& errors,
                    const Surroundings& surroundings);

}  // namespace alea::app
