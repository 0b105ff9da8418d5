// A learned player in words and tables.
#pragma once

#include <functional>
#include <span>

#include "core/explanation.hpp"
#include "games/custom/learned/player.hpp"

namespace alea::learning {

// With its learning curve.
Section training_section(const Player& player, const std::string& name, int seats);

// Its value for an option, to the digits that are worth reading.
double rounded_value(const Player& player, double value);

// `"roll" 0.614, "hold" 0.598`, best first. The question must be from the sandbox.
std::string values_text(const Player& player, const Question& question);

// Plays some games in the sandbox, and shows each choice of a learned seat until `look` returns
// false.
void sample_choices(const CustomGame& game, std::span<const CustomPolicy> seats,
                    const std::function<bool(const Question&)>& look);

// Its values in some situations that come up, for a game of any size.
Section sample_section(const CustomGame& game, std::span<const CustomPolicy> seats, int seat,
                       const std::string& name);

// Its value for each option of one choice.
Section options_section(const CustomGame& game, const Player& player, const Question& question,
                        const std::string& name);

}  // namespace alea::learning
