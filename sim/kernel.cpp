#include "sim/kernel.hpp"

#include <fmt/format.h>

#include "core/parameter.hpp"
#include "sim/walk.hpp"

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

Kernel kernel_named(const std::string& name, const std::string& source) {
  const Value checked = check({.name = source, .type = Word{}, .words = kernel_names()}, name);
  const auto& word = std::get<std::string>(checked.data);
  Names available = {to_string(Kernel::automatic)};
  for (const Kernel each : available_kernels()) available.push_back(to_string(each));
  if (find_name(word, available))
    return static_cast<Kernel>(std::ranges::find(kernel_names(), word) - kernel_names().begin());
  throw InputError({source}, fmt::format("this processor cannot run {}; use {}", word,
                                         join_last(available, "or")));
}

}  // namespace alea::sim
