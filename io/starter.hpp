#pragma once

#include <string>

namespace alea {

// A commented config for the game. For a Lua file that does not exist yet, a starter game instead.
std::string starter_text(const std::string& key);

}  // namespace alea
