// A config's [sweep] table: the keys to vary, and the values of each.
#pragma once

#include <string>
#include <vector>

#include "core/value.hpp"

namespace alea {

inline constexpr std::size_t kMostPoints = 100'000;

struct Axis {
  std::string key;
  Place place;
  Value::List values;
};

// Takes the sweep out of the config.
std::vector<Axis> take_axes(Value& config);

// The values of { from = 1, to = 9, step = 2 }.
Value::List range_values(const Value& table);

// Refuses an entry whose key cannot be `varied`: "swept" or "tuned".
void refuse_fixed_key(const Value& entry, std::string_view varied);

// These two act on [tune] too.

// TOML reads an unquoted rules.rounds as nested tables; this makes it one key again.
void flatten_sweep(Value& config);

void unsweep(Value& config, const std::string& key);

}  // namespace alea
