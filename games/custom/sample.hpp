// Estimates the cost of exploring a game's state space from a few sample episodes. Their seeds are
// fixed, so the estimate depends on neither the run's seed nor the clock.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <utility>

#include "games/custom/custom.hpp"

namespace alea {

// `often_extreme` finds rare events, which games mostly tie to a die's lowest or highest face.
enum class Faces : std::uint8_t { fair, often_extreme };

// A seat with no decided policy chooses at random.
class SampleActions final : public ActionSource {
 public:
  SampleActions(std::span<const CustomPolicy> seats, std::uint64_t game, Faces faces = Faces::fair)
      : seats_(seats), faces_(faces), rng_(game) {}

  int roll(const Items& faces) override;
  void roll_dice(const Items& die, std::span<int> faces) override;
  void draw(std::span<const double> deck, std::span<int> cards) override;
  int pick(const Weights& weights) override;
  int choose(const Question& question) override;

  // The product of the branching factors of all rolls and choices since the last call.
  double take_outcomes() { return std::exchange(outcomes_, 1); }
  // The same for the open choices alone, since it was made.
  double open_ways() const { return open_ways_; }

 private:
  class Generator final : public Rng {
   public:
    explicit Generator(std::uint64_t seed) : engine_(seed) {}
    int below(int count) override { return static_cast<int>(engine_() % count); }

   private:
    std::mt19937_64 engine_;
  };

  std::span<const CustomPolicy> seats_;
  Faces faces_;
  Generator rng_;
  double outcomes_ = 1;
  double open_ways_ = 1;
};

// How many times longer than the simplest step a step of this game takes.
double step_cost(const CustomGame& game, std::span<const CustomPolicy> seats);

// Plays a few games, and then compiles the scripts if that will pay over so many steps.
void warm_up(const CustomGame& game, std::span<const CustomPolicy> seats, double steps_ahead);

// Why the game is far past these limits, if a sample shows that it is.
std::optional<std::string> why_far_too_large(const CustomGame& game,
                                             std::span<const CustomPolicy> seats,
                                             std::uint64_t most_states,
                                             std::uint64_t most_outcomes);

}  // namespace alea
