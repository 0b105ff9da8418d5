#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

namespace alea {

// Fills `faces` by calling `roll`, and sorts them.
void roll_in_order(std::span<int> faces, const auto& roll) {
  using Lanes = std::int16_t __attribute__((vector_size(16)));
  constexpr std::size_t kLanes = sizeof(Lanes) / sizeof(std::int16_t);
  if (faces.size() > kLanes) {
    std::ranges::generate(faces, roll);
    std::ranges::sort(faces);
    return;
  }
  // An insertion sort within one register, which has no branch that depends on a face.
  Lanes sorted = Lanes{} + std::numeric_limits<std::int16_t>::max();
  for (std::size_t rolled = 0; rolled < faces.size(); ++rolled) {
    const Lanes face = Lanes{} + static_cast<std::int16_t>(roll());
    const Lanes before = __builtin_shufflevector(Lanes{}, sorted, 7, 8, 9, 10, 11, 12, 13, 14);
    const Lanes higher = before > face ? before : face;
    sorted = sorted < higher ? sorted : higher;
  }
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i] = sorted[i];
}

}  // namespace alea
