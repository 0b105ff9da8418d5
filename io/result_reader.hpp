// Rebuilds a Result from its JSON, without playing or solving anything.
#pragma once

#include "engine/result/result.hpp"
#include "io/stored_result.hpp"

namespace alea {

// `stored` must have been parsed with its metrics and tests.
Result read_whole_result(const StoredResult& stored);

}  // namespace alea
