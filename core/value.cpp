#include "core/value.hpp"

#include <fmt/format.h>

#include "core/words.hpp"

namespace alea {

std::optional<double> Value::number() const {
  if (const auto* whole = as<std::int64_t>()) return static_cast<double>(*whole);
  const auto* real = as<double>();
  return real != nullptr ? std::optional(*real) : std::nullopt;
}

const Value* Value::find(std::string_view name) const {
  for (const Value& entry : entries()) {
    if (same_name(entry.key, name)) return &entry;
  }
  return nullptr;
}

Value* Value::find(std::string_view name) {
  for (Value& entry : std::get<Table>(data).entries) {
    if (same_name(entry.key, name)) return &entry;
  }
  return nullptr;
}

Value& Value::set(std::string_view name, Value value) {
  Value* old = find(name);
  value.key = old != nullptr ? old->key : std::string(name);  // a script's params keep their case
  if (value.key_place.source.empty()) value.key_place = value.place;
  if (old != nullptr) return *old = std::move(value);
  return std::get<Table>(data).entries.emplace_back(std::move(value));
}

void Value::erase(std::string_view name) {
  std::erase_if(std::get<Table>(data).entries,
                [&](const Value& entry) { return same_name(entry.key, name); });
}

void move_to(Value& value, const Place& place) {
  value.place = value.key_place = place;
  auto* items = std::get_if<Value::List>(&value.data);
  if (auto* table = std::get_if<Value::Table>(&value.data)) items = &table->entries;
  if (items == nullptr) return;
  for (Value& item : *items) move_to(item, place);
}

std::string to_string(const Value& value) {
  if (const auto* flag = value.as<bool>()) return *flag ? "true" : "false";
  if (const auto* whole = value.as<std::int64_t>()) return std::to_string(*whole);
  if (const auto* real = value.as<double>()) return fmt::format("{}", *real);
  if (const auto* text = value.as<std::string>()) return fmt::format("\"{}\"", *text);
  Names parts;
  if (const auto* items = value.as<Value::List>()) {
    for (const Value& item : *items) parts.push_back(to_string(item));
    return fmt::format("[{}]", join(parts));
  }
  for (const Value& entry : value.entries()) parts.push_back(entry.key + " = " + to_string(entry));
  return parts.empty() ? "{}" : fmt::format("{{ {} }}", join(parts));
}

std::string describe(const Value& value) {
  if (const auto* text = value.as<std::string>()) return in_quotes(*text);
  if (const auto* items = value.as<Value::List>())
    return fmt::format("a list of {}", items->size());
  return value.as<Value::Table>() != nullptr ? "a table" : to_string(value);
}

}  // namespace alea
