#include "engine/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

constexpr std::int64_t kMostShards = 1'000'000;

std::string shown(const Value* value) {
  if (value == nullptr) return "left out";
  return value->as<Value::List>() != nullptr ? in_quotes(to_string(*value)) : describe(*value);
}

std::optional<std::string> differs(const Value* found, const Value* wanted,
                                   const std::string& key) {
  const auto is_table = [](const Value* value) {
    return value != nullptr && value->as<Value::Table>() != nullptr;
  };
  if (!is_table(found) || !is_table(wanted)) {
    if (found != nullptr && wanted != nullptr && to_string(*found) == to_string(*wanted))
      return std::nullopt;
    if (shown(found) == shown(wanted)) return key + " is different";
    return fmt::format("{} is {}, not {}", key, shown(found), shown(wanted));
  }
  for (const Value* table : {wanted, found}) {
    for (const Value& entry : table->entries()) {
      if (table == found && wanted->find(entry.key) != nullptr) continue;
      const std::string inner = key.empty() ? entry.key : key + "." + entry.key;
      if (auto how = differs(found->find(entry.key), wanted->find(entry.key), inner)) return how;
    }
  }
  if (key == "sweep" &&
      !std::ranges::equal(found->entries(), wanted->entries(), {}, &Value::key, &Value::key))
    return "the swept keys are in another order";
  return std::nullopt;
}

}  // namespace

std::string to_string(const Shard& shard) {
  return fmt::format("{}/{}", shard.number, shard.count);
}

Shard parse_shard(const std::string& text, const Place& place) {
  const Names parts = split(text, '/');
  const std::int64_t number = parse_whole(parts[0]).value_or(0);
  const std::int64_t count = parts.size() == 2 ? parse_whole(parts[1]).value_or(0) : 0;
  if (number < 1 || number > count || count > kMostShards) {
    throw InputError(
        place,
        fmt::format("a shard is I/N, with I from 1 to N and N up to {}, such as 3/8; found {}",
                    with_commas(kMostShards), in_quotes(text)));
  }
  return {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(count)};
}

std::optional<std::string> difference(const Study& found, const Study& wanted) {
  if (found.command != wanted.command) {
    return fmt::format("its command is `{}`, not `{}`", found.command, wanted.command);
  }
  if (found.configs.size() != wanted.configs.size()) {
    return fmt::format("it has {}, not {}", counted(found.configs.size(), "config"),
                       wanted.configs.size());
  }
  for (std::size_t config = 0; config < found.configs.size(); ++config) {
    if (auto how = differs(&found.configs[config], &wanted.configs[config], ""))
      return "its " + *how;
  }
  return std::nullopt;
}

}  // namespace alea
