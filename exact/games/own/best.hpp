// The best play in a user's game.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "alea/exact/minimax.hpp"
#include "alea/model/games/own/unfolding.hpp"

namespace alea::exact {

// By the unfolding's nodes. Worths are as Scores::worth gives them.
struct SolvedGame {
  Unfolding all;
  BoundedPlay best;
};

// Why no play can be called best; nothing if some can.
std::optional<std::string> why_no_best_play(const OwnGame& game);

// Of all the seats.
std::shared_ptr<const SolvedGame> equilibrium_of(const OwnGame& game);

// Of one seat, while the others keep their policies.
std::shared_ptr<const SolvedGame> best_response(const OwnGame& game, std::vector<OwnPolicy> seats,
                                                int seat);

}  // namespace alea::exact
