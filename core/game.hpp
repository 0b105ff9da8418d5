// A game's three parts, from model, sim and exact, joined behind an interface that names no game.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/digest.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/measures.hpp"
#include "alea/model/solution.hpp"

namespace alea {
struct Objective;
struct OwnDefinition;
}  // namespace alea

namespace alea::sim {
class Simulator;
}

namespace alea::app {

// A game with its rules set. Strategies are solved when they are first needed.
class Match {
 public:
  virtual ~Match() = default;

  virtual Measures measures() const = 0;
  virtual std::unique_ptr<sim::Simulator> simulator(const Measures& measures) = 0;
  virtual Digest policy_digest() = 0;
  // What version 0.1 made of the same policies, for the checkpoints that it stored.
  virtual Digest legacy_policy_digest() = 0;
  // What a reader of any result should know, as far as play has shown it yet. For any thread.
  virtual Names notes() const = 0;
  virtual Solution solve(const Measures& measures, const Effort& effort) = 0;
  virtual Explanation explain(const Objective& objective) = 0;
  virtual Explanation advise(const Value& situation, const Objective& objective) = 0;
};

struct Game {
  const Declaration& declaration;  // of a user's game, it lives as long as `set_up` does
  std::function<std::unique_ptr<Match>(const Setup& setup)> set_up;
  Value key;  // what a resolved config has as its `game`
};

// The built-in games, and then those that were added.
const std::vector<Game>& games();
Names game_names();
// Not while another thread uses the list.
void add_game(OwnDefinition definition);

// `key` is the name of one of those, or a Lua file.
Game find_game(const Value& key);
bool is_lua_path(std::string_view path);

}  // namespace alea::app
