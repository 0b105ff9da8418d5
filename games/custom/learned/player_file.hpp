// A trained player as text: a TOML file that says what it was trained for, and then has its
// weights as CBOR, in hexadecimal.
#pragma once

#include <string>

#include "games/custom/custom.hpp"
#include "games/custom/learned/trained.hpp"

namespace alea::learning {

// Equal for games that differ only in comments and spacing.
std::string game_digest(const CustomGame& game);

std::string player_text(const CustomGame& game, const Trained& trained);

// Refuses a file that is damaged, or was trained for another game, other rules or other seats.
Trained read_player(const CustomGame& game, std::string_view text, const std::string& source);

}  // namespace alea::learning
