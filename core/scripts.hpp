// How a job's Lua is run. Every way gives the same digits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace alea {

enum class Scripts : std::uint8_t {
  automatic,    // compiled where that pays, and there is a compiler
  interpreted,  // never compiled
  compiled,     // compiled, or else an error
  reference,    // only by Lua's own interpreter, which is the judge of the others
};

// In the order of Scripts.
inline std::vector<std::string> scripts_names() {
  return {"auto", "interpreted", "compiled", "reference"};
}

}  // namespace alea
