// The list of games.
#pragma once

#include <string_view>
#include <vector>

#include "core/game.hpp"

namespace alea {

struct CustomDefinition;

// The built-in games, and then those of the current context.
std::vector<GameType> all_games();
Names game_names();

// `key` is the name of one of those, or a Lua file.
GameType find_game(const Value& key);
bool is_lua_path(std::string_view path);

// `key` is what a config has as its `game`.
GameType custom_game(CustomDefinition definition, const Value& key);

enum class Starter : std::uint8_t { plain, with_secrets };
// A Lua game to start from.
std::string_view starter_game(Starter starter = Starter::plain);

// What a game or a strategy may call, for the Lua language server.
std::string lua_annotations();

}  // namespace alea
