// The implementations of the inner loop. All give identical results.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/words.hpp"

namespace alea::sim {

enum class Kernel : std::uint8_t {
  automatic,
  direct,  // the rules themselves, with no table
  scalar,
  avx2,
  avx512,
  neon,
};

// In the order of Kernel.
const Names& kernel_names();
const std::string& to_string(Kernel kernel);

// The kernels that run on this processor, slowest first.
std::vector<Kernel> available_kernels();
// Refuses a kernel that this processor cannot run. `source` names the setting in errors.
Kernel kernel_named(const std::string& name, const std::string& source);

}  // namespace alea::sim
