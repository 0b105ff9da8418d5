#pragma once

#include "cli/program.hpp"

namespace alea {

// Runs the program as one rank of the environment's cluster. Only rank 0 reads files and writes
// output.
int run_rank(const Names& arguments, std::ostream& out, std::ostream& errors,
             const Environment& environment);

}  // namespace alea
