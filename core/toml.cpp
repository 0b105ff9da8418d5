#include "alea/model/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "alea/model/raw_bytes.hpp"
#include "alea/model/toml_text.hpp"
#include "alea/model/words.hpp"

namespace alea {
namespace {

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
  if (has(complaint, "not representable") || has(complaint, "could not be interpreted"))
    return "Write a number of a smaller size";
  if (has(complaint, "closing ']'"))
    return "Close the list before this with ], or put a comma between its items";
  if (trim(line).starts_with('[')) return "A table starts with a line like [rules]";
  if (!has(line, "=")) return "Write each setting as key = value, and commas between list items";
  const std::string_view value = trim(line.substr(line.find('=') + 1));
  if (value.empty()) return "Give a value after the =";
  if (value[0] >= '0' && value[0] <= '9') {
    return "Write a decimal with a point, as 1.5, and a list in brackets, as [1, 5]; a comma may "
           "only group thousands";
  }
  return "Put text in straight quotes, as \"text\", and a list in brackets, as [1, 2]";
}

Place place_of(const toml::source_region& region, const std::string& source) {
  return {source, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

// `path` is the dotted key that the node is under.
Value convert(const toml::node& node, const std::string& source, const std::string& path,
              std::size_t depth);

Value::Table convert_table(const toml::table& table, const std::string& source,
                           const std::string& path, std::size_t depth) {
  if (table.size() > kMostKeys) {
    throw InputError(place_of(table.source(), source),
                     fmt::format("{} has {}, and the limit is {}; use a list",
                                 path.empty() ? "this table" : in_quotes(path),
                                 counted(table.size(), "key"), with_commas(kMostKeys)));
  }
  Value::Table converted;
  for (const auto& [key, node] : table) {
    const std::string name = unescape_raw_bytes(std::string(key.str()));
    const std::string inner = path.empty() ? name : fmt::format("{}.{}", path, name);
    Value& entry = converted.entries.emplace_back(convert(node, source, inner, depth + 1));
    entry.key = name;
    entry.key_place = place_of(key.source(), source);
  }
  // toml++ hands the keys over alphabetically.
  std::ranges::sort(converted.entries, {}, [](const Value& entry) {
    return std::tuple(entry.key_place.line, entry.key_place.column);
  });
  return converted;
}

Value convert(const toml::node& node, const std::string& source, const std::string& path,
              std::size_t depth) {
  Value value;
  value.place = place_of(node.source(), source);
  if (depth > kDeepestNesting) {
    throw InputError(value.place, fmt::format("{} is nested more than {} deep; flatten it",
                                              in_quotes(path), kDeepestNesting));
  }
  if (const auto* table = node.as_table()) {
    value.data = convert_table(*table, source, path, depth);
  } else if (const auto* array = node.as_array()) {
    auto& items = value.data.emplace<Value::List>();
    for (const toml::node& item : *array) items.push_back(convert(item, source, path, depth + 1));
  } else if (const auto* flag = node.as_boolean()) {
    value.data = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    value.data = whole->get();
  } else if (const auto* real = node.as_floating_point()) {
    // JSON has neither, so a result could not repeat its config.
    if (!std::isfinite(real->get())) {
      throw InputError(value.place, fmt::format("inf and nan cannot be used in {}; write a number",
                                                in_quotes(path)));
    }
    value.data = real->get();
  } else if (const auto* text = node.as_string()) {
    value.data = unescape_raw_bytes(text->get());
  } else {
    throw InputError(value.place,
                     fmt::format("found a date or a time in {}; put it in quotes if it is text",
                                 in_quotes(path)));
  }
  return value;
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
  refuse_oversized_toml(text, source);
  try {
    Value table = convert(toml::parse(mended_toml(text)), source, "", 0);
    table.place = {source, 1, 1};
    return table;
  } catch (const toml::parse_error& error) {
    const Place place = place_of(error.source(), source);
    const Names lines = split(text, '\n');
    const std::string& line = lines[std::clamp<std::size_t>(place.line, 1, lines.size()) - 1];
    const std::string key = key_continued_on(text, place.line);
    throw InputError(
        place, fmt::format("{}{} is not valid TOML. {}. ({})", in_quotes(trim(line)),
                           key.empty() ? "" : fmt::format(", in the value of {},", in_quotes(key)),
                           cure_for(line, error.description()), error.description()));
  }
}

Value parse_typed_value(std::string_view text, const Place& place) {
  text = trim(text);
  Value value = bare_value(text);
  const std::string setting = fmt::format("value = {}", text);
  try {
    refuse_oversized_toml(setting, place.source);
    const toml::table table = toml::parse(mended_toml(setting));
    if (table.size() == 1) value = convert(table.cbegin()->second, place.source, "", 1);
  } catch (const toml::parse_error&) {  // NOLINT(bugprone-empty-catch): it stays bare text
  } catch (const InputError& error) {
    // A bare nan or date may be meant as text, but not a table that holds one.
    if (text.starts_with('{')) throw InputError(place, error.what());
  }
  move_to(value, place);
  return value;
}

}  // namespace alea
