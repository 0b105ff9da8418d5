// A config as the user wrote it, with the command line's changes.
#pragma once

#include <string>

#include "alea/model/value.hpp"

namespace alea::app {

// Reads a TOML config, or the config that a JSON result holds.
Value read_config(const std::string& path);

// A key is like rules.rounds or strategies.timid.keep_from[1].
void set_key(Value& config, const std::string& key, const Value& value, const Place& place);
const Value* find_key(const Value& config, const std::string& key);

// Applies one "KEY=VALUE". A key that was swept is no longer.
void apply_setting(Value& config, const std::string& setting, const Place& place);

// The fields in "dice=[4,4] rolls_left=1", as a table.
Value parse_fields(const std::string& text, const Place& place);

}  // namespace alea::app
