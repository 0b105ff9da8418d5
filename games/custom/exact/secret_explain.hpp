// `explain` for a game with secrets.
#pragma once

#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "games/custom/seated.hpp"

namespace alea::exact {

// How a seat plays, by all that it knows. For at most two seats.
Section strategy_by_knowledge(const CustomGame& game, const std::vector<CustomPolicy>& seats,
                              int seat, std::string title);

// What a seat loses against the one that it faces, and how exploitable it is. For at most two
// seats.
Explanation losses_with_secrets(const CustomGame& game, const Setup& setup,
                                const std::vector<CustomPolicy>& seats, int seat,
                                const Objective& objective);

// The options of the information sets whose view has the fields in `at`.
Explanation advise_with_secrets(const CustomGame& game, const Setup& setup,
                                const std::vector<CustomPolicy>& seats, const Value& at,
                                const Objective& objective);

}  // namespace alea::exact
