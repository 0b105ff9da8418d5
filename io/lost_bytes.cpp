#include "io/lost_bytes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/context.hpp"
#include "core/raw_bytes.hpp"

namespace alea {
namespace {

bool has_lost_bytes(const std::string& text) {
  return text.find(kReplacementCharacter) != std::string::npos;
}

void restore(std::string& stored, const std::string& given) {
  const auto as_written = [](const nlohmann::json& text) {
    return text.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  };
  if (has_lost_bytes(stored) && as_written(stored) == as_written(given)) stored = given;
}

void restore(Value& stored, const Value& given);

template <class Part>
void restore(std::vector<Part>& stored, const std::vector<Part>& given) {
  for (std::size_t i = 0; i < std::min(stored.size(), given.size()); ++i)
    restore(stored[i], given[i]);
}

// `given` may have newer keys. Keys that were stored as the same text are matched in order.
void restore(Value::Table& stored, const Value::Table& given) {
  for (const Value& entry : given.entries) {
    for (Value& own : stored.entries) {
      restore(own.key, entry.key);
      if (own.key != entry.key) continue;
      restore(own, entry);
      break;
    }
  }
}

void restore(Value& stored, const Value& given) {
  std::visit(
      [&]<class Data>(Data& own) {
        if constexpr (!std::is_arithmetic_v<Data>) {
          if (const auto* other = given.as<Data>()) restore(own, *other);
        }
      },
      stored.data);
}

}  // namespace

void note_lost_bytes(const Study& stored, const std::string& source) {
  const auto is_whole = [](const Value& config) { return !has_lost_bytes(to_string(config)); };
  if (std::ranges::all_of(stored.configs, is_whole)) return;
  notify_once(fmt::format(
      "The study in {} has the character U+FFFD, which an earlier alea stored for every letter "
      "that was not UTF-8. If that is its cause, only the original Lua file repeats the study, and "
      "a change to those letters cannot be detected.",
      source));
}

void restore_lost_bytes(Study& stored, const Study& given) {
  restore(stored.configs, given.configs);
}

void restore_lost_bytes(Names& stored, const Names& given) { restore(stored, given); }

}  // namespace alea
