#pragma once

#include <vector>

#include "games/custom/state_space.hpp"

namespace alea::exact {

// The choices that have these fields, each situation once. Throws if none or too many match.
std::vector<StateSpace::Id> find_situations(const CustomGame& game, const StateSpace& space,
                                            const Value& at);

}  // namespace alea::exact
