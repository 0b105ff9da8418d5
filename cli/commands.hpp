// The commands, their flags, and what each asks of the engine.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"
#include "core/parameter.hpp"
#include "engine/engine.hpp"

namespace alea {

inline constexpr const char* kAbout =
    "A Monte Carlo engine for dice games, checked against exact solvers";

struct Command {
  std::string name;
  std::string help;
  std::string input;  // the arguments' name in the help, such as CONFIG
  std::string input_help;
  ListSize inputs;
  Names flags;
  Result (*run)(const CommandOptions& options, Engine& engine);
  Names ignored;            // flags that it accepts but that have no effect
  std::string why_ignored;  // the reason, for the note that says so
};

// What a command that takes configs is asked to do.
Study study_of(const CommandOptions& options);

const std::vector<Command>& commands();
const Command& command_named(const std::string& name);

}  // namespace alea
