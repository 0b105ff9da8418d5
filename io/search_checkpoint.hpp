// The checkpoint of `tune`, which holds what the search has measured.
#pragma once

#include <optional>
#include <string>

#include "engine/engine.hpp"

namespace alea {

// A checkpoint that cannot be written does not stop the search, and is named in the result's
// failures.
Result tune_with(const std::optional<std::string>& checkpoint_path, Engine& engine, Study study);

}  // namespace alea
