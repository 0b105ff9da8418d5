// A game played straight through in a plain Lua interpreter, with none of alea's code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace alea::testing {

// The sum of all that the game records. Throws if it fails, or does not use exactly these faces.
std::int64_t recorded_in_bare_lua(const std::string& game, const std::string& strategy,
                                  const std::vector<int>& faces);

}  // namespace alea::testing
