// Every flag of any command.
#pragma once

#include <map>
#include <string>

#include "core/words.hpp"

namespace alea {

struct FlagSpec {
  const char* value;  // the value's name in the help; null for a switch
  const char* help;
};

const std::map<std::string, FlagSpec>& flag_specs();

struct CommandOptions;

// Notes flags that have no effect. They are not errors, since a script may give every command the
// same flags.
void note_ignored_flags(const CommandOptions& options, const Names& flags, const std::string& why);

}  // namespace alea
