#include "engine/study/keys.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"
#include "core/toml.hpp"
#include "core/words.hpp"
#include "engine/study/config_keys.hpp"
#include "engine/study/sweep_axes.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostKeyParts = 16;

// A part of a key, such as keep_from[1] or payoffs[2][1], whose items count from 1.
struct KeyPart {
  explicit KeyPart(std::string part) : name(std::move(part)) {
    while (const auto indexed = split_index(name)) {
      if (positions.size() == kMostKeyParts) break;
      positions.insert(positions.begin(), parse_whole(indexed->index).value_or(0));
      name = indexed->name;
    }
  }

  std::string name;
  std::vector<std::int64_t> positions;
};

// Names in quotes may hold dots.
Names parts_of(std::string_view key) {
  Names parts(1);
  bool quoted = false;
  for (const char letter : trim(key)) {
    if (letter == '"' || letter == '\'') {
      quoted = !quoted;
    } else if (letter == '.' && !quoted) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

// Copies a rule's default into the config, so that one item of its list can be set alone.
void fill_in_rule(const Value& config, Value& rules, const std::string& name, const Place& place) {
  const GameType game = game_of(config);
  for (const Parameter& rule : game.declaration.rules) {
    if (!same_name(rule.name, name) || !rule.fallback || rules.find(name) != nullptr) continue;
    rules.set(name, *rule.fallback).place = place;
  }
}

// A position one past the end appends an item.
Value& item_at(Value& table, const KeyPart& part, const Place& place) {
  const std::string& name = part.name;
  Value* list = table.find(name);
  if (list == nullptr) {
    throw InputError(place, fmt::format("the config has no list {0} to change; set it whole, as "
                                        "{1}=[...]",
                                        in_quotes(name), name));
  }
  for (const std::int64_t position : part.positions) {
    if (list->as<Value::List>() == nullptr) list->data = Value::List(1, *list);
    auto& items = std::get<Value::List>(list->data);
    if (position < 1 || position > std::ssize(items) + 1) {
      throw InputError(place,
                       fmt::format("there is no item {}; {} has {}, counted from 1", position,
                                   in_quotes(name), counted(items.size(), "item")));
    }
    if (position > std::ssize(items)) items.emplace_back().place = place;
    list = &items[position - 1];
  }
  return *list;
}

Value& table_at(Value& parent, const std::string& key, const Place& place) {
  const KeyPart part(key);
  Value* found = part.positions.empty() ? parent.find(key) : &item_at(parent, part, place);
  if (found == nullptr) {
    Value table;
    table.place = place;
    return parent.set(key, table);
  }
  if (found->as<Value::Table>() == nullptr) {
    throw InputError(place, fmt::format("{0} is not a table, so it has no keys; set {0} itself",
                                        in_quotes(key)));
  }
  return *found;
}

void set_at(Value& config, const Names& parts, const Value& value, const Place& place) {
  if (parts.size() > kMostKeyParts) {
    throw InputError(place, fmt::format("a dotted key may have at most {} parts", kMostKeyParts));
  }
  Value* table = &config;
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) table = &table_at(*table, parts[i], place);
  const KeyPart leaf(parts.back());
  if (leaf.positions.empty()) {
    table->set(leaf.name, value).key_place = place;
    return;
  }
  if (parts.size() == 2 && same_name(parts[0], "rules"))
    fill_in_rule(config, *table, leaf.name, place);
  item_at(*table, leaf, place) = value;
}

}  // namespace

void set_key(Value& config, const std::string& key, const Value& value, const Place& place) {
  set_at(config, parts_of(key), value, place);
}

const Value* find_key(const Value& config, const std::string& key) {
  const Value* found = &config;
  for (const std::string& part : parts_of(key)) {
    const KeyPart leaf(part);
    found = found->as<Value::Table>() != nullptr ? found->find(leaf.name) : nullptr;
    if (found == nullptr) return nullptr;
    for (const std::int64_t position : leaf.positions) {
      const auto* items = found->as<Value::List>();
      if (items == nullptr) break;
      if (position < 1 || position > std::ssize(*items)) return nullptr;
      found = &(*items)[position - 1];
    }
  }
  return found;
}

void restore_key(Value& resolved, const std::string& key, const Value& config) {
  const Names path = split(key, '.');
  Value& table = path.size() > 1 ? *resolved.find(path[0]) : resolved;
  if (const Value* given = find_key(config, key)) {
    table.set(path.back(), *given);
  } else {
    table.erase(path.back());
  }
}

void apply_setting(Value& config, const std::string& setting, const Place& place) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    throw InputError(place, fmt::format("expected KEY=VALUE, such as rules.rounds=3; found {}",
                                        in_quotes(setting)));
  }
  apply_value(config, parts_of(setting.substr(0, equals)),
              parse_typed_value(setting.substr(equals + 1), place), place);
}

void apply_value(Value& config, const Names& parts, const Value& value, const Place& place) {
  flatten_sweep(config);
  if (parts.size() > 1 && find_name(parts[0], {"sweep", "tune"})) {
    table_at(config, parts[0], place).set(join({parts.begin() + 1, parts.end()}, "."), value);
    return;
  }
  unsweep(config, join(parts, "."));
  set_at(config, parts, value, place);
}

}  // namespace alea
