#include "script/vm/tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "script/vm/machine.hpp"

namespace alea::vm {
namespace {

// A key this far past a list's end, or less, extends the list.
constexpr std::uint32_t kLongestGap = 64;
// A state with a table of this size is checked against its limit.
constexpr std::uint32_t kLargeTable = 512;

// Lua keeps 2.0 under the key 2.
TValue normalised(TValue key) {
  if (key.tag != kFloat || !fits_an_integer(float_of(key))) return key;
  const auto whole = static_cast<std::int64_t>(float_of(key));
  return static_cast<double>(whole) == float_of(key) ? integer(whole) : key;
}

// The key's node, or the free one where it belongs.
KeyValue& node_for(const Rest& rest, TValue key) {
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  for (auto at = ((unsigned_of(key) ^ (unsigned_of(key) >> 32U)) * kMultiplier) >> 32U;; ++at) {
    KeyValue& node = rest.nodes[at & (rest.size - 1)];
    if (node.key.tag == kNil || (node.key.tag == key.tag && node.key.bits == key.bits)) return node;
  }
}

// Null unless the rest has a value under the key.
TValue* in_rest(const Table& table, TValue key) {
  if (table.rest == nullptr || table.rest->size == 0) return nullptr;
  TValue& value = node_for(*table.rest, key).value;
  return value.tag != kNil ? &value : nullptr;
}

void rehash(Machine& machine, Table& table) {
  const Rest old = table.rest != nullptr ? *table.rest : Rest();
  const std::span nodes(old.nodes, old.size);
  const auto live = std::ranges::count_if(nodes, [](auto& node) { return node.value.tag != kNil; });
  const auto size = std::bit_ceil(static_cast<std::uint32_t>((3 * live) + 4));
  Rest& rest = *(table.rest = machine.make<Rest>(1));
  rest = {machine.make<KeyValue>(size), size, static_cast<std::uint32_t>(live), old.fallback};
  std::fill_n(rest.nodes, size, KeyValue());
  for (const KeyValue& node : nodes) {
    if (node.value.tag != kNil) node_for(rest, node.key) = node;
  }
  if (size > kLargeTable) machine.doubts_state = true;
}

void add_to_rest(Machine& machine, Table& table, TValue key, TValue value) {
  if (table.rest == nullptr || 2 * table.rest->used >= table.rest->size) rehash(machine, table);
  node_for(*table.rest, key) = {key, value};
  ++table.rest->used;
}

void reserve(Machine& machine, Table& table, std::uint32_t length) {
  if (length <= table.capacity) return;
  table.capacity = std::max({length, 2 * table.capacity, 16U});
  const TValue* old = table.items - 1;
  auto* from_zero = machine.make<TValue>(table.capacity + 1);
  for (std::uint32_t key = 0; key <= table.length; ++key) store(&from_zero[key], load(&old[key]));
  table.items = from_zero + 1;
  if (table.capacity > kLargeTable) machine.doubts_state = true;
}

// Moves the key that follows the items from the rest to them, or else adds a hole.
void extend_by_one(Machine& machine, Table& table) {
  reserve(machine, table, table.length + 1);
  TValue* moved = in_rest(table, integer(table.length + 1));
  store(&table.items[table.length++], moved != nullptr ? std::exchange(*moved, nil()) : nil());
  moved != nullptr ? --table.holes : ++table.holes;
}

void set_item(Table& table, std::uint32_t index, TValue value) {
  TValue& item = table.items[index - 1];
  table.holes += static_cast<std::uint32_t>(int{value.tag == kNil} - int{item.tag == kNil});
  store(&item, value);
  for (; table.length > 0 && table.items[table.length - 1].tag == kNil; --table.length)
    --table.holes;
}

void set_positive_key(Machine& machine, Table& table, TValue key, TValue value) {
  if (key.bits <= table.length) return set_item(table, static_cast<std::uint32_t>(key.bits), value);
  if (TValue* known = in_rest(table, key)) {
    *known = value;
    if (value.tag == kNil) --table.holes;
    return;
  }
  if (value.tag == kNil) return;
  if (table.rest == nullptr && key.bits <= table.length + kLongestGap) {
    const auto length = static_cast<std::uint32_t>(key.bits);
    reserve(machine, table, length);
    table.holes += length - 1 - table.length;
    for (; table.length < length; ++table.length) store(&table.items[table.length], nil());
    return store(&table.items[length - 1], value);
  }
  if (key.bits > table.length + kLongestGap) {
    ++table.holes;
    return add_to_rest(machine, table, key, value);
  }
  while (table.length < key.bits) extend_by_one(machine, table);
  set_item(table, table.length, value);
  while (table.holes > 0 && in_rest(table, integer(table.length + 1)) != nullptr)
    extend_by_one(machine, table);
}

bool add_field(Machine& machine, Table& table, TValue name, TValue value) {
  if (string_of(name)->symbol == 0 && !machine.strings.give_symbol(name)) return false;
  const ShapeData* shape = machine.shapes.with(shape_of(table), name);
  if (shape == nullptr) return false;

  const auto count = static_cast<int>(shape->names.size());
  const TValue* old = table.fields;
  const int slot = shape->slot_of[string_of(name)->symbol];
  if (count > table.field_capacity) {
    table.field_capacity = static_cast<std::uint8_t>(std::min(kMostFields, 2 + (2 * count)));
    table.fields = machine.make<TValue>(table.field_capacity + 1);
    for (int i = 0; i < slot; ++i) store(&table.fields[i], load(&old[i]));
  }
  for (int i = count; i > slot; --i) store(&table.fields[i], load(&old[i - 1]));
  store(&table.fields[slot], value);
  table.shape = shape;
  return true;
}

int rank_of(TValue key) {
  if (key.tag == kInteger || key.tag == kFloat) return kInteger;
  return static_cast<int>(key.tag);
}

template <class T>
T* copy_of(Machine& machine, const T* items, std::size_t count, std::size_t room) {
  T* copy = machine.make<T>(room);
  std::copy_n(items, count, copy);
  return copy;
}

}  // namespace

TValue new_list(Machine& machine, std::span<const TValue> items) {
  const TValue list = new_table(machine, static_cast<std::uint32_t>(items.size()));
  std::int64_t index = 0;
  for (const TValue& item : items) op_set(&machine, list, integer(++index), load(&item));
  return list;
}

TValue raw_get(const Table& table, TValue key) {
  key = normalised(key);
  if (key.tag == kInteger && unsigned_of(key) <= table.length)
    return load(&table.items[key.bits - 1]);
  if (key.tag == kString) {
    if (const int slot = table.shape->slot_of[string_of(key)->symbol]) return table.fields[slot];
  }
  const TValue* value = in_rest(table, key);
  return value != nullptr ? *value : nil();
}

void raw_set(Machine& machine, Table& table, TValue key, TValue value) {
  key = normalised(key);
  if (!is_plain_data(value) || key.tag == kFunction) machine.doubts_state = true;
  if (key.tag == kInteger && key.bits > 0) return set_positive_key(machine, table, key, value);
  if (key.tag == kInteger && key.bits == 0) {
    reserve(machine, table, 1);
    return store(table.items - 1, value);
  }
  if (key.tag == kNil || (key.tag == kFloat && std::isnan(float_of(key)))) fail(&machine, kError);
  if (key.tag == kString) {
    if (const int slot = table.shape->slot_of[string_of(key)->symbol])
      return store(&table.fields[slot], value);
  }
  if (TValue* known = in_rest(table, key)) return store(known, value);
  if (value.tag == kNil || (key.tag == kString && add_field(machine, table, key, value))) return;
  add_to_rest(machine, table, key, value);
}

bool has_only_items(const Table& table) {
  std::uint32_t entries = 0;
  for_each_entry(table, [&](TValue /*key*/, TValue /*value*/) { ++entries; });
  return entries == table.length;
}

// The sandbox cannot order functions, nor tables that its own top level did not make.
bool comes_before(Machine& machine, TValue a, TValue b) {
  const auto number_of = [&](TValue key) {
    const ConstantTable* constant = key.tag == kTable ? as_constant(*table_of(key)) : nullptr;
    if (constant == nullptr || constant->instance != &machine.running())
      fail(&machine, kUnsupported);
    return constant->constant_number;
  };
  for (const TValue key : {a, b}) {
    if (key.tag == kTable || key.tag == kFunction) number_of(key);
  }
  if (rank_of(a) != rank_of(b) || a.tag <= kTrue) return rank_of(a) < rank_of(b);
  return a.tag == kTable ? number_of(a) < number_of(b) : op_less(&machine, a, b);
}

std::span<TValue> sorted_keys(Machine& machine, Table& table) {
  constexpr std::int64_t kFuelToCompare = 30;
  if (table.rest != nullptr && table.rest->fallback != nullptr)
    table.rest->fallback->fill(machine, table);
  const std::size_t others = table.rest != nullptr ? table.rest->used : 0;
  auto* keys = machine.make<TValue>(table.length + 1 + shape_of(table).names.size() + others);
  std::size_t count = 0;
  for_each_entry(table, [&](TValue key, TValue /*value*/) { store(&keys[count++], key); });
  machine.burn(kFuelToCompare * static_cast<std::int64_t>((count + 1) * std::bit_width(count + 1)) +
               table.length);
  if (others == 0) return {keys, count};
  machine.burn(table.rest->size);

  const auto is_before = [&](TValue a, TValue b) { return comes_before(machine, a, b); };
  if (count == 1) is_before(keys[0], keys[0]);
  std::sort(keys, keys + count, is_before);
  return {keys, count};
}

TValue plain_copy(Machine& machine, TValue value, int depth) {
  constexpr int kDeepestCopied = 8;
  if (value.tag == kFunction || depth > kDeepestCopied) fail(&machine, kUnsupported);
  if (value.tag != kTable) return normalised(value);
  const Table& table = *table_of(value);
  machine.burn(1 + table.length);
  if (table.rest != nullptr || table.holes > 0) {
    const TValue copy = new_table(machine);
    for_each_entry(table, [&](TValue key, TValue item) {
      if (key.tag != kString && key.tag != kInteger) fail(&machine, kUnsupported);
      raw_set(machine, *table_of(copy), key, plain_copy(machine, item, depth + 1));
    });
    return copy;
  }
  Table& copy = *machine.make<Table>(1);
  copy = table;
  copy.owner = machine.owner;
  copy.capacity = copy.length;
  copy.field_capacity = static_cast<std::uint8_t>(shape_of(table).names.size());
  unshare(machine, copy);
  const auto copy_tables = [&](std::span<TValue> slots) {
    for (TValue& slot : slots) {
      if (slot.tag != kInteger && slot.tag != kString)
        store(&slot, plain_copy(machine, load(&slot), depth + 1));
    }
  };
  copy_tables({copy.items - 1, copy.length + 1});
  copy_tables({copy.fields + 1, copy.field_capacity});
  return reference(&copy, kTable);
}

void unshare(Machine& machine, Table& table) {
  table.items = copy_of(machine, table.items - 1, table.length + 1, table.capacity + 1) + 1;
  table.fields =
      copy_of(machine, table.fields, shape_of(table).names.size() + 1, table.field_capacity + 1);
  if (table.rest == nullptr) return;
  table.rest = copy_of(machine, table.rest, 1, 1);
  table.rest->nodes = copy_of(machine, table.rest->nodes, table.rest->size, table.rest->size);
}

}  // namespace alea::vm
