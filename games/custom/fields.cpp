#include "games/custom/fields.hpp"

#include <algorithm>

#include "core/words.hpp"

namespace alea {
namespace {

bool holds_a_table(const Value& value) {
  const auto* items = value.as<Value::List>();
  return items != nullptr ? std::ranges::any_of(*items, holds_a_table)
                          : value.as<Value::Table>() != nullptr;
}

void flatten(const Value& value, const std::string& name, Fields& fields) {
  const std::string prefix = name.empty() ? "" : name + ".";
  const auto* items = value.as<Value::List>();
  if (!holds_a_table(value)) {
    if (!name.empty() || (items != nullptr && !items->empty()))
      fields.push_back({name.empty() ? "s" : name, compact_text(value)});
  } else if (items != nullptr) {
    for (std::size_t i = 0; i < items->size(); ++i)
      flatten((*items)[i], prefix + std::to_string(i + 1), fields);
  } else {
    for (const Value& entry : value.entries()) {
      const auto parts = split_index(entry.key);
      flatten(entry, prefix + (parts && parts->name.empty() ? parts->index : entry.key), fields);
    }
  }
}

}  // namespace

Fields flattened(const Value& state) {
  Fields fields;
  flatten(state, "", fields);
  return fields;
}

std::string to_string(const Fields& fields) {
  Names parts;
  for (const auto& [name, value] : fields) parts.emplace_back(name).append("=").append(value);
  return join(parts, " ");
}

std::string compact_text(const Value& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  const auto* items = value.as<Value::List>();
  if (items == nullptr) return to_string(value);
  Names parts;
  for (const Value& item : *items) parts.push_back(compact_text(item));
  return "[" + join(parts, ",") + "]";
}

}  // namespace alea
