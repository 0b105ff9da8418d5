// The limits on the tree of a game with secrets, and quick ways to tell that a game is past them.
#pragma once

#include <cstddef>
#include <span>

#include "games/custom/exact/next_choices.hpp"

namespace alea::exact {

inline constexpr std::size_t kMostHistories = 20'000'000;
inline constexpr std::size_t kMostSequences = 4'000'000;  // of both seats together
inline constexpr int kMostChoicesInAGame = 500;

// These all throw TooLarge. `how` is such as "about".
[[noreturn]] void refuse_tree_of(const char* how, double histories);
[[noreturn]] void refuse_long_game();

// Plays some games, and needs no listing.
void refuse_if_a_sample_is_too_large(const CustomGame& game, std::span<const CustomPolicy> seats);

// The number of ways from the start to an option of an open choice. The tree may have fewer, as it
// merges those that differ only in rolls that nobody sees. Refuses it where that cannot be enough.
double checked_histories(const StateSpace& space, NextChoices& next, const CustomGame& game);

}  // namespace alea::exact
