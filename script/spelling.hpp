// Lua compares text letter for letter, so a misspelt name is just never equal to the real one.
#pragma once

#include <string>

#include "script/source.hpp"

namespace alea::lua {

// The names that a game gives to a script.
struct Vocabulary {
  std::string what;  // "box"
  Names names;
  Names fields;  // of s, that hold one of the names
  Names sets;    // the fields of s in which a name may be looked up in any case
};

// A message for each likely typo in the script or its params, with its place and the right
// spelling.
Names misspelt_names(const Source& source, const Value& params, const Vocabulary& vocabulary);

}  // namespace alea::lua
