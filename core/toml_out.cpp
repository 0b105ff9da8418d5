// Writes TOML. toml++ sorts keys and a sweep's keys are ordered, so it only quotes the strings.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/raw_bytes.hpp"
#include "core/toml.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

std::string on_one_line(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

// A script is written as a multi-line literal, unless a parser could misread something in it.
std::string toml_string(const std::string& text) {
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  const auto is_plain = [](std::string line) {
    std::erase(line, '\t');
    return printable(line) == line;
  };
  const bool keeps_lines = has("\n") && !has("'''") && !has("```") && !text.ends_with('\'') &&
                           std::ranges::all_of(split(text, '\n'), is_plain);
  return keeps_lines ? "'''\n" + text + "'''" : on_one_line(text);
}

std::string toml_key(const std::string& key) {
  const auto is_bare = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key
                                                           : on_one_line(escape_raw_bytes(key));
}

std::string toml_value(const Value& value) {
  if (const auto* text = value.as<std::string>()) return toml_string(escape_raw_bytes(*text));
  Names parts;
  if (const auto* items = value.as<Value::List>()) {
    for (const Value& item : *items) parts.push_back(toml_value(item));
    const bool is_long = !items->empty() && items->front().as<Value::Table>() != nullptr;
    return is_long ? "[\n  " + join(parts, ",\n  ") + ",\n]" : "[" + join(parts) + "]";
  }
  if (value.as<Value::Table>() != nullptr) {
    for (const Value& entry : value.entries())
      parts.push_back(toml_key(entry.key) + " = " + toml_value(entry));
    return parts.empty() ? "{}" : "{ " + join(parts) + " }";
  }
  const std::string text = to_string(value);
  const bool looks_whole = text.find_first_not_of("-0123456789") == std::string::npos;
  return value.as<double>() != nullptr && looks_whole ? text + ".0" : text;
}

void write_table(const Value& table, const std::string& path, std::string& text) {
  const auto has_a_header = [](const Value& entry) {
    return entry.as<Value::Table>() != nullptr && !entry.entries().empty();
  };
  if (!path.empty() && !std::ranges::all_of(table.entries(), has_a_header))
    text += fmt::format("\n[{}]\n", path);
  for (const Value& entry : table.entries()) {
    if (!has_a_header(entry))
      text += fmt::format("{} = {}\n", toml_key(entry.key), toml_value(entry));
  }
  for (const Value& entry : table.entries()) {
    if (has_a_header(entry))
      write_table(entry, path + (path.empty() ? "" : ".") + toml_key(entry.key), text);
  }
}

}  // namespace

std::string to_toml(const Value& table) {
  std::string text;
  write_table(table, "", text);
  return text;
}

}  // namespace alea
