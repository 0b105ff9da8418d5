// One game of training. Its dice follow from its number alone, and are no run's dice.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "games/custom/learned/rewards.hpp"

namespace alea::learning {

// Each use has its own games.
enum class Purpose : std::uint8_t { survey, pilot, second_survey, training, test, weights, order };

class TrainingRng final : public Rng {
 public:
  TrainingRng(Purpose purpose, std::uint64_t number)
      : engine_((number << 8U) | static_cast<std::uint8_t>(purpose)) {}

  int below(int count) override {
    return static_cast<int>(((engine_() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }
  // From 0 up to 1.
  double fraction() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

 private:
  std::mt19937_64 engine_;
};

struct Episode {
  std::vector<double> totals;  // each seat's reward for the steps that are finished
  std::int64_t steps = 0;
  std::int64_t choices = 0;
  bool is_cut = false;  // it was given up, for being too long
  bool reached_max_steps = false;
};

// Plays all the seats.
class Agent {
 public:
  virtual ~Agent() = default;
  // A game may start again, when a machine gives it up.
  virtual void start() {}
  // There are two options or more.
  virtual int choose(const Question& question, const Episode& so_far, TrainingRng& rng) = 0;
};

// For one thread.
class EpisodePlayer final : ActionSource {
 public:
  // A game is cut after so many steps, or so many choices.
  EpisodePlayer(const CustomGame& game, const Rewards& rewards, std::int64_t longest);

  // It lasts until the next call.
  const Episode& play(Agent& agent, Purpose purpose, std::uint64_t number);

 private:
  int roll(const Items& faces) override { return rng_->below(static_cast<int>(faces.count)) + 1; }
  void roll_dice(const Items& die, std::span<int> faces) override;
  int pick(const Weights& weights) override { return rng_->pick_for_script(weights); }
  int choose(const Question& question) override;

  const CustomGame& game_;
  const Rewards& rewards_;
  std::int64_t longest_;
  std::unique_ptr<Stepper> stepper_;
  Step step_;
  Agent* agent_ = nullptr;
  TrainingRng* rng_ = nullptr;
  Episode episode_;
};

}  // namespace alea::learning
