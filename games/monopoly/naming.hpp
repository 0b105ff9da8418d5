// Squares, properties and colours as a config names them: by number, by name, or by the start of a
// name, with spaces and punctuation ignored.
#pragma once

#include <string>

#include "games/monopoly/deeds.hpp"

namespace alea::monopoly {

// In Jail is a square too.
int square_named(const std::string& name, const Place& place, const Board& board);

// One property, or all of a group.
DeedSet deeds_named(const std::string& name, const Place& place, const Deeds& deeds);

// The union of deeds_named() over a validated list of names.
DeedSet deeds_listed(const Value::List& names, const Deeds& deeds);

}  // namespace alea::monopoly
