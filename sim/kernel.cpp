#include "alea/sim/kernel.hpp"

#include "alea/sim/walk.hpp"

namespace alea::sim {

const Names& kernel_names() {
  static const Names names = {"auto", "direct", "scalar", "avx2", "avx512", "neon"};
  return names;
}

const std::string& to_string(Kernel kernel) {
  return kernel_names()[static_cast<std::size_t>(kernel)];
}

std::vector<Kernel> available_kernels() {
  std::vector<Kernel> kernels = {Kernel::direct};
  for (const Kernel kernel : {Kernel::scalar, Kernel::neon, Kernel::avx2, Kernel::avx512}) {
    if (walker_for(kernel) != nullptr) kernels.push_back(kernel);
  }
  return kernels;
}

}  // namespace alea::sim
