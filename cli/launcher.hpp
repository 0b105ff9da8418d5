#pragma once

namespace alea {

// Whether mpirun or a similar launcher started this process as one of several.
bool is_one_of_several_ranks();

}  // namespace alea
