// Reading a study from what a user names: a TOML config, a game, a roll in dice notation, or a
// stored result to repeat.
#pragma once

#include <map>
#include <string>

#include "engine/study/study.hpp"

namespace alea {

// The study's command is empty unless the file is a result of simulated games.
Study read_study(const std::string& path);
inline Value read_config(const std::string& path) { return read_study(path).configs[0]; }

// One of those, or several rolls to compare.
Study comparison_of(const Names& inputs);

// Changes to a config, as typed.
struct ConfigChanges {
  Names settings;                               // "rules.rounds=3"
  std::map<std::string, std::string> keys;      // by flag; --until-decided sets until_decided
  Names shown;                                  // metrics to add to `show`
  std::vector<std::pair<Names, Value>> values;  // by key, from a program and not typed
};

// Combines the given studies into the one that the command runs. `run` repeats a stored result with
// the command that made it.
Study study_for(const std::string& command, std::vector<Study> given, const ConfigChanges& changes);

}  // namespace alea
