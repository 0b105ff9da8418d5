// Keys into a config, as the command line and sweeps give them.
#pragma once

#include <string>

#include "core/value.hpp"
#include "core/words.hpp"

namespace alea {

// A key is like rules.rounds or strategies.timid.keep_from[1].
void set_key(Value& config, const std::string& key, const Value& value, const Place& place);
const Value* find_key(const Value& config, const std::string& key);

// Undoes the resolving of a key that depends on varied keys: it is as the config wrote it, or
// absent.
void restore_key(Value& resolved, const std::string& key, const Value& config);

// Applies one "KEY=VALUE". A key that was swept or tuned is so no longer.
void apply_setting(Value& config, const std::string& setting, const Place& place);
// The same for a value that is not typed, and the parts of its key.
void apply_value(Value& config, const Names& parts, const Value& value, const Place& place);

}  // namespace alea
