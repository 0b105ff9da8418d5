// Real dice: one game's random stream, turned into faces.
#pragma once

#include <pcg_random.hpp>

#include <cstdint>
#include <optional>

#include "alea/model/die.hpp"
#include "alea/model/policy.hpp"
#include "alea/sim/streams.hpp"

namespace alea::sim {

// The face that a digit below the die's total weight stands for.
inline int face_of(const Die& die, std::uint32_t digit) {
  if (die.fair()) return static_cast<int>(digit) + 1;
  int face = 1;
  while (digit >= die.weight(face)) digit -= die.weight(face++);
  return face;
}

inline pcg32 generator_of(const Streams& streams, std::uint64_t game) {
  return {streams.state(game), streams.sequence(game)};
}

inline std::uint32_t accepted_word(pcg32& generator, const Draw& draw) {
  std::uint32_t word = generator();
  while (!draw.accepts(word)) word = generator();
  return word;
}

// What random strategies draw on. It is a stream apart, so that it moves no die.
class StrategyLuck final : public Luck {
 public:
  StrategyLuck(std::uint64_t seed, std::uint64_t game) : seed_(seed), game_(game) {}
  int below(int count) override;

 private:
  std::uint64_t seed_;
  std::uint64_t game_;
  std::optional<pcg32> generator_;  // most games never need it
};

class RandomDice {
 public:
  RandomDice(std::uint64_t seed, std::uint64_t game, const Draw& draw)
      : generator_(generator_of(Streams(seed, Streams::kDice), game)),
        draw_(draw),
        luck_(seed, game) {}

  void draw() { word_ = accepted_word(generator_, draw_); }
  int roll(const Die& die) { return face_of(die, peel(word_, die.total_weight())); }
  Luck& luck() { return luck_; }

 private:
  pcg32 generator_;
  Draw draw_;
  std::uint32_t word_ = 0;
  StrategyLuck luck_;
};

}  // namespace alea::sim
