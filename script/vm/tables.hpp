// The operations on tables that runtime.h leaves to the host.
#pragma once

#include <cstdint>
#include <span>

#include "script/vm/runtime.h"
#include "script/vm/shapes.hpp"

namespace alea::vm {

class Machine;

// Who may write to a table. A strategy that writes to one of the game's gets a copy.
enum Owner : std::uint8_t { kNobody, kCaller, kCallee };

// Stands in for the metatables that the sandbox gives to some tables.
class Fallback {
 public:
  virtual ~Fallback() = default;

  // The value under a string that the table lacks.
  virtual TValue get(Machine& machine, Table& table, TValue name) = 0;
  // For a table that nobody owns. False refuses the write.
  virtual bool set(Machine& /*machine*/, Table& /*table*/, TValue /*key*/, TValue /*value*/) {
    return false;
  }
  // For a table whose entries are computed on demand: puts them all in.
  virtual void fill(Machine& /*machine*/, Table& /*table*/) {}
};

struct KeyValue {
  TValue key, value;
};

// A hash table with linear probing. A key stays when its value becomes nil. With no nodes, one Rest
// may serve many tables.
struct Rest {
  KeyValue* nodes = nullptr;
  std::uint32_t size = 0;  // a power of two, or 0
  std::uint32_t used = 0;
  Fallback* fallback = nullptr;
};

// A table that a script's top level made.
struct ConstantTable : Table {
  const Instance* instance;
  std::uint32_t constant_number;
};

// Null for any other table.
inline const ConstantTable* as_constant(const Table& table) {
  return table.owner == kNobody ? static_cast<const ConstantTable*>(&table) : nullptr;
}

TValue new_list(Machine& machine, std::span<const TValue> items);

// These ignore any fallback, and the second also the table's owner.
TValue raw_get(const Table& table, TValue key);
void raw_set(Machine& machine, Table& table, TValue key, TValue value);

// Whether the keys are 1, 2, 3, ... and nothing else.
bool has_only_items(const Table& table);
inline bool is_a_list(const Table& table) {
  return table.holes == 0 && table.items[-1].tag == kNil &&
         ((table.rest == nullptr && table.field_capacity == 0) || has_only_items(table));
}

// Calls `each` with every key and its value, in no particular order.
void for_each_entry(const Table& table, const auto& each) {
  for (std::int64_t key = 0; key <= table.length; ++key) {
    if (table.items[key - 1].tag != kNil) each(integer(key), load(&table.items[key - 1]));
  }
  const TValue* field = table.fields;
  for (const TValue name : shape_of(table).names) {
    if ((++field)->tag != kNil) each(name, load(field));
  }
  if (table.rest == nullptr) return;
  for (const auto& [key, value] : std::span(table.rest->nodes, table.rest->size)) {
    if (value.tag != kNil) each(key, value);
  }
}

// The keys in the order of the sandbox's `pairs`, in the arena.
std::span<TValue> sorted_keys(Machine& machine, Table& table);
bool comes_before(Machine& machine, TValue a, TValue b);

// A copy in which no two places share a table, and each whole number is an integer. It gives up on
// all but shallow plain data whose keys are text or whole numbers.
TValue plain_copy(Machine& machine, TValue value, int depth = 0);

// Gives the table copies of its own storage.
void unshare(Machine& machine, Table& table);

}  // namespace alea::vm
