// Every flag of any command.
#pragma once

#include <map>
#include <string>

namespace alea::app {

struct FlagSpec {
  const char* value;  // what the help calls it; null for a switch
  const char* help;
};

const std::map<std::string, FlagSpec>& flag_specs();

}  // namespace alea::app
