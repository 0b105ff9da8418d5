#include "alea/model/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <tuple>

#include "alea/model/words.hpp"

namespace alea {
namespace {

// toml++ recurses once per part of a dotted key and has no limit of its own.
constexpr int kMostKeyParts = 16;

// The position just after the string or comment that starts at `at`.
std::size_t skip_quoted(std::string_view text, std::size_t at) {
  if (text[at] == '#') return std::min(text.find('\n', at), text.size());
  const std::string triple(3, text[at]);
  const std::string_view mark = text.substr(at, text.substr(at).starts_with(triple) ? 3 : 1);
  for (at += mark.size(); at < text.size() && !text.substr(at).starts_with(mark); ++at) {
    if (text[at] == '\n' && mark.size() == 1) return at;
    if (text[at] == '\\' && mark[0] == '"') ++at;
  }
  if (mark.size() == 1) return at + 1;
  return std::min(text.find_first_not_of(mark[0], at), text.size());
}

void refuse_long_keys(std::string_view text, const std::string& source) {
  int dots = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (c == '.' && ++dots == kMostKeyParts) {
      const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
      throw InputError({source, static_cast<int>(line), 1},
                       fmt::format("a dotted key may have at most {} parts", kMostKeyParts));
    }
    at = c == '"' || c == '\'' || c == '#' ? skip_quoted(text, at) : at + 1;
  }
}

// The cure for the slips that people make most, judged from the line where reading stopped.
std::string cure_for(std::string_view line, std::string_view complaint) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(complaint, "utf-8")) return "Save the file as UTF-8";
  if (has(line, "“") || has(line, "”") || has(line, "‘") || has(line, "’")) {
    return "Replace the curly quotes with straight ones (\")";
  }
  if (has(complaint, "redefine")) return "Keep one of the two";
  if (has(complaint, "escape")) return "Put text with backslashes in single quotes";
  if (trim(line).starts_with('[')) return "A table starts with a line like [rules]";
  if (!has(line, "=")) return "Write each setting as key = value, and commas between list items";
  const std::string_view value = trim(line.substr(line.find('=') + 1));
  if (value.empty()) return "Give a value after the =";
  if (value[0] >= '0' && value[0] <= '9') {
    return "Write a decimal with a point, as 1.5, and put a count like \"10M\" or \"1,000\" in "
           "quotes";
  }
  return "Put text in straight quotes, as \"text\", and a list in brackets, as [1, 2]; true and "
         "false are in lower case";
}

Place place_of(const toml::source_region& region, const std::string& source) {
  return {source, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

Value convert(const toml::node& node, const std::string& source);

Value::Table convert_table(const toml::table& table, const std::string& source) {
  Value::Table converted;
  for (const auto& [key, node] : table) {
    Value& entry = converted.entries.emplace_back(convert(node, source));
    entry.key = key.str();
    entry.key_place = place_of(key.source(), source);
  }
  // toml++ hands the keys over alphabetically.
  std::ranges::sort(converted.entries, {}, [](const Value& entry) {
    return std::tuple(entry.key_place.line, entry.key_place.column);
  });
  return converted;
}

Value convert(const toml::node& node, const std::string& source) {
  Value value;
  value.place = place_of(node.source(), source);
  if (const auto* table = node.as_table()) {
    value.data = convert_table(*table, source);
  } else if (const auto* array = node.as_array()) {
    auto& items = value.data.emplace<Value::List>();
    for (const toml::node& item : *array) items.push_back(convert(item, source));
  } else if (const auto* flag = node.as_boolean()) {
    value.data = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    value.data = whole->get();
  } else if (const auto* real = node.as_floating_point()) {
    value.data = real->get();
  } else if (const auto* text = node.as_string()) {
    value.data = text->get();
  } else {
    throw InputError(value.place, "found a date or a time; put it in quotes if it is text");
  }
  return value;
}

void move_to(Value& value, const Place& place) {
  value.place = value.key_place = place;
  auto* items = std::get_if<Value::List>(&value.data);
  if (auto* table = std::get_if<Value::Table>(&value.data)) items = &table->entries;
  if (items == nullptr) return;
  for (Value& item : *items) move_to(item, place);
}

Value bare_value(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::string(text);
  Value::List items;
  for (const std::string& item : split(text.substr(1, text.size() - 2), ',')) {
    items.emplace_back(std::string(trim(item)));
  }
  return items;
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& source) {
  refuse_long_keys(text, source);
  try {
    Value table = convert(toml::parse(text), source);
    table.place = {source, 1, 1};
    return table;
  } catch (const toml::parse_error& error) {
    const Place place = place_of(error.source(), source);
    const Names lines = split(text, '\n');
    const std::string& line = lines[std::clamp<std::size_t>(place.line, 1, lines.size()) - 1];
    throw InputError(place, fmt::format("{} is not valid TOML. {}. ({})", in_quotes(trim(line)),
                                        cure_for(line, error.description()), error.description()));
  }
}

Value parse_typed_value(std::string_view text, const Place& place) {
  text = trim(text);
  Value value = bare_value(text);
  try {
    const Value table = parse_toml(fmt::format("value = {}", text), place.source);
    if (table.entries().size() == 1) value = table.entries().front();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it stays bare text
  }
  move_to(value, place);
  return value;
}

}  // namespace alea
