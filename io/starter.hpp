#pragma once

#include <string>

#include "games/games.hpp"

namespace alea {

// A commented config for the game. For a Lua file that does not exist yet, a starter game instead.
std::string starter_text(const std::string& key, Starter starter = Starter::plain);

}  // namespace alea
