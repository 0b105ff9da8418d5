// Keys into a config, as the command line and sweeps give them.
#pragma once

#include <string>

#include "core/value.hpp"

namespace alea {

// A key is like rules.rounds or strategies.timid.keep_from[1].
void set_key(Value& config, const std::string& key, const Value& value, const Place& place);
const Value* find_key(const Value& config, const std::string& key);

// Applies one "KEY=VALUE". If the key was swept, it is removed from the sweep.
void apply_setting(Value& config, const std::string& setting, const Place& place);

}  // namespace alea
