// Every flag of any command.
#pragma once

#include <map>
#include <string>

#include "alea/model/words.hpp"

namespace alea::app {

struct FlagSpec {
  const char* value;  // what the help calls it; null for a switch
  const char* help;
};

const std::map<std::string, FlagSpec>& flag_specs();

struct Options;

// A script may give every command the same flags, so one that does nothing is not an error.
void note_ignored_flags(const Options& options, const Names& flags, const std::string& why);

}  // namespace alea::app
