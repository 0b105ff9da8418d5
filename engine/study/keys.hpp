// Keys into a config, as the command line and sweeps give them.
#pragma once

#include <string>

#include "alea/model/value.hpp"

namespace alea::app {

// A key is like rules.rounds or strategies.timid.keep_from[1].
void set_key(Value& config, const std::string& key, const Value& value, const Place& place);
const Value* find_key(const Value& config, const std::string& key);

// Applies one "KEY=VALUE". A key that was swept is no longer.
void apply_setting(Value& config, const std::string& setting, const Place& place);

}  // namespace alea::app
