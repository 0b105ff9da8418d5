// One roll, written in dice notation, such as 4d6kh3. Nobody chooses anything.
#pragma once

#include <cstdint>

#include "core/declaration.hpp"
#include "core/measures.hpp"
#include "notation/notation.hpp"

namespace alea {

struct DiceRoll {
  enum Variables : std::uint8_t { kTotal };

  static const Declaration& declaration();
  explicit DiceRoll(const Setup& setup);
  static Measures measures();

  notation::Notation roll;  // the seated strategy's own, if it has one
};

}  // namespace alea
