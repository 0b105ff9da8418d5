// The simulator and the solver run a game's rules in the same way, so comparing them cannot reveal
// a fault in packing or compiling. These checks replay games in other ways.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "games/custom/state_space.hpp"

namespace alea {

// Plays one game with `actions`, then with the same faces and options under rules.unbroken().
// Returns where the two first differ in what they roll, offer, show to a strategy or record. Stops
// when `steps_left` runs out, or where both fail.
std::optional<std::string> replay_unbroken(const GameModel& rules, const Scores& scores,
                                           ActionSource& actions, std::int64_t& steps_left);

// Plays `games` games from `first` on, or until `steps` run out, both with the game's own stepper
// and with GameModel::play. Throws std::logic_error unless every step has the same state and
// record.
void check_stepper(
    const CustomGame& game, std::span<const CustomPolicy> seats,
    const std::function<std::unique_ptr<ActionSource>(std::uint64_t game)>& actions_for,
    std::uint64_t first, std::uint64_t games, std::int64_t steps);

// Plays some games whole, and throws TooLarge unless each step goes as it does in a space whose
// steps are split at their rolls.
void check_split_steps(const StateSpace& space, const CustomGame& game,
                       std::span<const CustomPolicy> seats);

}  // namespace alea
