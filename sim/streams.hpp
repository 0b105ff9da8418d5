// A game's random bits, which depend only on the seed and the game's index.
#pragma once

#include <cstdint>
#include <limits>

namespace alea::sim {

// The version of the mapping from seed to dice. A change in any game's dice must raise it.
inline constexpr int kStreamVersion = 1;

inline constexpr std::uint64_t kPcgMultiplier = 6364136223846793005U;

// SplitMix64's step and mixing constants.
inline constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
inline constexpr std::uint64_t kMixFirst = 0xBF58476D1CE4E5B9;
inline constexpr std::uint64_t kMixSecond = 0x94D049BB133111EB;

// The two halves of its finaliser.
constexpr std::uint64_t half_mixed(std::uint64_t bits) {
  return (bits ^ (bits >> 30U)) * kMixFirst;
}

constexpr std::uint64_t fully_mixed(std::uint64_t half) {
  const std::uint64_t bits = (half ^ (half >> 27U)) * kMixSecond;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t mix(std::uint64_t bits) { return fully_mixed(half_mixed(bits)); }

// Every game has a pcg32 of its own. Both its state and its increment are hashed: generators that
// differ in only one of the two give correlated dice in neighbouring games.
struct Streams {
  enum Purpose : std::uint8_t { kDice, kStrategies, kAside };

  constexpr Streams(std::uint64_t seed, Purpose purpose)
      : game_key(mix(mix(seed) + ((2U * purpose + 1) * kGolden))),
        increment_key(mix(mix(seed) + ((2U * purpose + 2) * kGolden))) {}

  constexpr std::uint64_t hash(std::uint64_t game) const {
    return half_mixed(game_key + (game * kGolden));
  }

  // The state that its first word is made from.
  constexpr std::uint64_t state(std::uint64_t game) const { return fully_mixed(hash(game)); }
  constexpr std::uint64_t increment(std::uint64_t game) const {
    return (hash(game) ^ increment_key) | 1U;
  }

  std::uint64_t game_key;
  std::uint64_t increment_key;
};

// A draw is one of `width` equally likely values: the high half of word * width. The few words
// that would make some values likelier than others are rejected.
template <class Word>
struct DrawOf {
  explicit constexpr DrawOf(Word values)
      : width(values), lowest(static_cast<Word>(static_cast<Word>(-values) % values)) {}

  constexpr bool accepts(Word word) const { return static_cast<Word>(word * width) >= lowest; }

  Word width;
  Word lowest;
};

// Takes the leading digit off a word. Digits are exactly uniform and independent as long as the
// product of their radices divides the width of the draw.
template <class Word>
constexpr Word take_digit(Word& word, Word radix) {
  const std::uint64_t product = std::uint64_t{word} * radix;
  word = static_cast<Word>(product);
  return static_cast<Word>(product >> (8 * sizeof(Word)));
}

// How a game's words become its steps' dice. A word is drawn for as many steps as it has room for,
// and each step takes one digit of it, whose radix is the rules' draw_width().
struct Draw {
  explicit constexpr Draw(std::uint32_t draw_width) : step_width(draw_width), whole(draw_width) {
    constexpr std::uint32_t kMostRejected = 1U << 22U;  // one word in 1,024
    constexpr int kMostStepsInAWord = 32;
    std::uint64_t width = draw_width;
    for (int count = 2; count <= kMostStepsInAWord; ++count) {
      width *= draw_width;
      if (width > std::numeric_limits<std::uint32_t>::max()) return;
      const DrawOf<std::uint32_t> wider(static_cast<std::uint32_t>(width));
      if (wider.lowest > kMostRejected) continue;
      whole = wider;
      steps = count;
    }
  }

  std::uint32_t step_width;
  int steps = 1;
  DrawOf<std::uint32_t> whole;
};

}  // namespace alea::sim
