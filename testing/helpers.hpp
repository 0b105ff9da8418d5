#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/context.hpp"
#include "core/tally.hpp"
#include "engine/study/scenario.hpp"
#include "sim/kernel.hpp"
#include "sim/trace.hpp"
#include "testing/scratch.hpp"
#include "validate/agreement.hpp"

namespace alea::testing {

// A scenario of `game`, with changes such as "rules.rounds=3" as --set takes them.
Scenario scenario_of(const std::string& game, const Names& settings = {});

// The scenario of a shipped config, such as "duel/solo".
Scenario shipped(const std::string& config, const Names& settings = {});

// The setting that gives a strategy this Lua.
std::string script_setting(const std::string& strategy, const std::string& source);

// All of its exact values, with variances and fractions.
Solution solved(const std::string& game, const Names& settings = {});
double exact_value(const std::string& game, const Names& settings, const std::string& metric);

Tally played(Scenario& scenario, std::uint64_t games, std::uint64_t seed = 1,
             sim::Kernel kernel = sim::Kernel::automatic, int threads = 2);

// The game that these faces give. It fails if they are too few or too many.
sim::Trace traced(const std::string& game, const Names& settings, const std::vector<int>& faces);

// "win[1]", "distribution of sum", "neighbours in sum"
std::string name_of(const validate::Test& test);

// The names of the tests that fail at this chance of a false alarm.
Names failures(const std::vector<validate::Test>& tests, double alpha);

// The message of the InputError that `work` throws, with its place; empty if it throws none.
std::string refusal(const std::function<void()>& work);

struct Outcome {
  int status;
  std::string out;
  std::string errors;
};
Outcome run_alea(const Names& arguments);

inline Names with(Names arguments, const Names& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

// A path in the source tree.
std::string source_path(const std::string& relative);

// While it lives, this thread runs Lua in that way.
class ScriptsAre {
 public:
  explicit ScriptsAre(Scripts way) { context_.scripts = way; }

 private:
  Context context_;
  Context::Scope scope_{&context_};
};

// A game's file, which stands for its path.
class LuaGame {
 public:
  explicit LuaGame(const std::string& source) : path_(folder_.write("mine.lua", source)) {}
  operator const std::string&() const { return path_; }

 private:
  Scratch folder_;
  std::string path_;
};

}  // namespace alea::testing
