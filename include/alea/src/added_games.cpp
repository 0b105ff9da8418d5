#include "include/alea/src/added_games.hpp"

#include <fmt/format.h>

#include <deque>
#include <mutex>

#include "games/games.hpp"

namespace alea {
namespace {

struct Registry {
  std::mutex mutex;
  std::deque<GameType> games;
};

Registry& registry() {
  static Registry only;
  return only;
}

}  // namespace

void keep_added_game(GameType game) {
  const std::scoped_lock lock(registry().mutex);
  Names taken = game_names();
  for (const GameType& added : registry().games) taken.push_back(added.declaration.name);
  const std::string& name = game.declaration.name;
  if (name.empty() || is_lua_path(name) || find_name(name, taken)) {
    throw InputError(
        fmt::format("a game cannot be called {}; give it a name of its own", in_quotes(name)));
  }
  registry().games.push_back(std::move(game));
}

std::vector<const GameType*> added_games() {
  const std::scoped_lock lock(registry().mutex);
  std::vector<const GameType*> games;
  for (const GameType& game : registry().games) games.push_back(&game);
  return games;
}

}  // namespace alea
