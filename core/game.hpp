// The one interface through which the engine knows any game.
#pragma once

#include <functional>
#include <memory>

#include "core/declaration.hpp"
#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/measures.hpp"
#include "core/solution.hpp"

namespace alea::sim {
class Simulator;
}

namespace alea::exact {
class JointSolver;
}

namespace alea {

struct Objective;

struct TrainedPlayer {
  std::string file;  // the text to save
  Explanation sections;
};

// A game with its rules set and its strategies seated. Strategies are solved when they are first
// needed.
class GameInstance {
 public:
  virtual ~GameInstance() = default;

  virtual Measures measures() const = 0;
  virtual std::unique_ptr<sim::Simulator> simulator(const Measures& measures) = 0;
  virtual Digest policy_digest() = 0;
  // The digest as version 0.1 computed it, to match the checkpoints that it stored.
  virtual Digest legacy_policy_digest() = 0;
  // Notes to show with any result, from the games played so far. Thread-safe.
  virtual Names notes() const = 0;
  virtual Solution solve(const Measures& measures, const Effort& effort) = 0;
  // Null for a game that has no joint distributions.
  virtual std::unique_ptr<exact::JointSolver> joint_solver(const Measures& measures,
                                                           const Effort& effort) = 0;
  virtual Explanation explain(const Objective& objective) = 0;
  virtual Explanation advise(const Value& situation, const Objective& objective) = 0;
  // For a strategy of the kind `learned`.
  virtual TrainedPlayer train(const Strategy& strategy) const = 0;
};

struct GameType {
  const Declaration& declaration;  // for a user's game, `set_up` keeps it alive
  std::function<std::unique_ptr<GameInstance>(const Setup& setup)> set_up;
  Value key;  // what a resolved config has as its `game`
};

}  // namespace alea
