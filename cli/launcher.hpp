#pragma once

namespace alea::app {

// Whether mpirun or its like started this process beside others.
bool is_one_of_several_ranks();

}  // namespace alea::app
