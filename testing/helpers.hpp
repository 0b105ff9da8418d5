#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "alea/app/study/study.hpp"
#include "alea/model/tally.hpp"
#include "alea/sim/kernel.hpp"
#include "alea/sim/trace.hpp"
#include "alea/validate/agreement.hpp"

namespace alea::testing {

// A study of `game`, with changes such as "rules.rounds=3" as --set takes them.
app::Study study_of(const std::string& game, const Names& settings = {});

// The setting that gives a strategy this Lua.
std::string script_setting(const std::string& strategy, const std::string& source);

// All of its exact values, with variances and fractions.
Solution solved(const std::string& game, const Names& settings = {});
double exact_value(const std::string& game, const Names& settings, const std::string& metric);

Tally played(app::Study& study, std::uint64_t games, std::uint64_t seed = 1,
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

// A folder that is removed with all that is in it.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const { return folder_ / name; }
  // Returns the path.
  std::string write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;
  Names files() const;

 private:
  std::filesystem::path folder_;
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
