#pragma once

#include <vector>

#include "games/custom/state_space.hpp"

namespace alea::exact {

// "It makes 1.5 choices a game, in 4 situations."
std::string choices_sentence(double times, std::size_t situations);

// The fields that `explain --at` gives, and whether a situation has them.
Fields wanted_fields(const Value& at);
bool has_fields(const Fields& fields, const Fields& wanted);

// The choices that have these fields, each situation once. Throws if none or too many match.
std::vector<StateSpace::Id> find_situations(const CustomGame& game, const StateSpace& space,
                                            const Value& at);

}  // namespace alea::exact
