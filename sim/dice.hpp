// Random dice: one game's random stream, turned into faces.
#pragma once

#include <pcg_random.hpp>

#include <cstdint>
#include <optional>

#include "core/die.hpp"
#include "core/policy.hpp"
#include "sim/streams.hpp"

namespace alea::sim {

// The face that a digit below the die's total weight stands for.
inline int face_of(const Die& die, std::uint32_t digit) {
  if (die.fair()) return static_cast<int>(digit) + 1;
  int face = 1;
  while (digit >= die.weight(face)) digit -= die.weight(face++);
  return face;
}

// A few fair dice that are rolled at once. Their faces, less one each, are the digits of the
// outcome, and are the same as if they had been rolled one by one.
struct Handful {
  std::uint8_t count;
  std::uint8_t sides;
  std::uint16_t outcomes;
};

constexpr Handful handful(int count, int sides) {
  Handful dice{static_cast<std::uint8_t>(count), static_cast<std::uint8_t>(sides), 1};
  while (count-- > 0) dice.outcomes = static_cast<std::uint16_t>(dice.outcomes * sides);
  return dice;
}

// The library's constructor adds the increment and advances once, which is undone here.
inline pcg32 generator_of(const Streams& streams, std::uint64_t game) {
  constexpr std::uint64_t kInverseMultiplier = 0xC097EF87329E28A5;
  static_assert(kInverseMultiplier * kPcgMultiplier == 1);
  const std::uint64_t increment = streams.increment(game);
  return {((streams.state(game) - increment) * kInverseMultiplier) - increment, increment >> 1U};
}

inline std::uint32_t accepted_word(pcg32& generator, const DrawOf<std::uint32_t>& draw) {
  std::uint32_t word = generator();
  while (!draw.accepts(word)) word = generator();
  return word;
}

// One game's word for each step in turn, whose leading digits are that step's dice.
class StepWords {
 public:
  StepWords(const Streams& streams, std::uint64_t game, const Draw& draw)
      : generator_(generator_of(streams, game)), draw_(draw) {}

  std::uint32_t next() {
    if (steps_left_-- > 0) return word_ *= draw_.step_width;
    steps_left_ = draw_.steps - 1;
    return word_ = accepted_word(generator_, draw_.whole);
  }

 private:
  pcg32 generator_;
  Draw draw_;
  std::uint32_t word_ = 0;
  int steps_left_ = 0;
};

// A stream separate from the dice, so that drawing from it changes no roll.
class AuxiliaryStream final : public Rng {
 public:
  AuxiliaryStream(std::uint64_t seed, std::uint64_t game,
                  Streams::Purpose purpose = Streams::kStrategies)
      : seed_(seed), game_(game), purpose_(purpose) {}

  int below(int count) override;

 private:
  std::uint64_t seed_;
  std::uint64_t game_;
  Streams::Purpose purpose_;
  std::optional<pcg32> generator_;  // most games never need it
};

class RandomDice {
 public:
  RandomDice(std::uint64_t seed, std::uint64_t game, const Draw& draw)
      : words_(Streams(seed, Streams::kDice), game, draw),
        rng_(seed, game),
        aside_(seed, game, Streams::kAside) {}

  void draw() { word_ = words_.next(); }
  int roll(const Die& die) { return face_of(die, take_digit(word_, die.total_weight())); }
  std::uint32_t roll(const Handful& dice) {
    return take_digit(word_, std::uint32_t{dice.outcomes});
  }
  int roll_fair(int sides) {
    return static_cast<int>(take_digit(word_, static_cast<std::uint32_t>(sides))) + 1;
  }
  int roll_aside(int sides) { return aside_.below(sides) + 1; }
  Rng& rng() { return rng_; }

 private:
  StepWords words_;
  std::uint32_t word_ = 0;
  AuxiliaryStream rng_;
  AuxiliaryStream aside_;
};

}  // namespace alea::sim
