#pragma once

#include <vector>

#include "alea/model/games/own/unfolding.hpp"

namespace alea::exact {

// The choices that have these fields, each situation once. Refuses none, and more than a few.
std::vector<Unfolding::Id> find_situations(const OwnGame& game, const Unfolding& all,
                                           const Value& at);

}  // namespace alea::exact
