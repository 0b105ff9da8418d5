#include "sim/dice.hpp"

namespace alea::sim {

int AuxiliaryStream::below(int count) {
  if (!generator_) generator_ = generator_of(Streams(seed_, purpose_), game_);
  const DrawOf<std::uint32_t> draw(static_cast<std::uint32_t>(count));
  std::uint32_t word = accepted_word(*generator_, draw);
  return static_cast<int>(take_digit(word, draw.width));
}

}  // namespace alea::sim
