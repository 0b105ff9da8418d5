// What a few games tell about the cost of listing all of a game's states. They have dice of their
// own and are always the same games, so no seed or clock changes the answer.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <utility>

#include "alea/model/games/own.hpp"

namespace alea {

// The second finds rare events, which games mostly tie to a die's lowest or highest face.
enum class Faces : std::uint8_t { fair, often_extreme };

// A seat with no decided policy chooses at random.
class SampleUmpire final : public Umpire {
 public:
  SampleUmpire(std::span<const OwnPolicy> seats, std::uint64_t game, Faces faces = Faces::fair)
      : seats_(seats), faces_(faces), generator_(game) {}

  int roll(const Items& faces) override;
  Hand roll_dice(int count, int sides) override;
  int choose(const Question& question) override;

  // The product of the ways in which each roll and choice could have gone, since the last call.
  double take_outcomes() { return std::exchange(outcomes_, 1); }

 private:
  int below(std::int64_t count);

  std::span<const OwnPolicy> seats_;
  Faces faces_;
  std::mt19937_64 generator_;
  double outcomes_ = 1;
};

// How many times longer than the simplest step a step of this game takes.
double step_cost(const OwnGame& game, std::span<const OwnPolicy> seats);

// Why the game is far past these limits, if a sample shows that it is.
std::optional<std::string> why_far_too_large(const OwnGame& game, std::span<const OwnPolicy> seats,
                                             std::uint64_t most_states,
                                             std::uint64_t most_outcomes);

}  // namespace alea
