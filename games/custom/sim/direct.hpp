// Plays a user's game by calling its rules for every step.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "games/custom/seated.hpp"
#include "sim/sampler.hpp"

namespace alea::sim {

[[noreturn]] void refuse_long_game(const CustomGame& game, std::string_view state);

// Within an attempt of the stepper.
void play_steps(const CustomGame& game, Stepper& stepper, Step& step, const auto& after_each) {
  stepper.go_to({});
  for (std::int64_t steps = 0; steps <= kMostDirectSteps; ++steps) {
    stepper.play(step);
    after_each();
    if (step.over()) return;
  }
  refuse_long_game(game, stepper.state());
}

// Has Lua's own interpreter replay up to so many steps of these games.
void check_games(const SeatedGame& seated, std::uint64_t seed, Range games, std::int64_t steps);

// The length of a run of `games`, going by a few fixed episodes that cost a small part of it.
double steps_in_a_run(const SeatedGame& seated, std::uint64_t games);

// Compiles the scripts first, if that will pay over so many games.
std::unique_ptr<Sampler> direct_sampler(std::shared_ptr<const SeatedGame> seated,
                                        std::vector<Variable> variables, std::uint64_t games);

}  // namespace alea::sim
