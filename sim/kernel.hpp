// The ways of playing. All of them give the same digits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "alea/model/words.hpp"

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

}  // namespace alea::sim
