#include "core/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <tuple>

#include "core/numbers.hpp"
#include "core/raw_bytes.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

// toml++ recurses once per part of a dotted key and has no limit of its own.
constexpr int kMostKeyParts = 16;

bool starts_quoted(char c) { return c == '"' || c == '\'' || c == '#'; }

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

// Rewrites what TOML forbids but is unambiguous: 10M, 1,000,000, True, no-break spaces, and the
// fence around a block copied from Markdown. Line numbers do not change.
class Normaliser {
 public:
  explicit Normaliser(std::string_view text) : rest_(text) {}

  std::string normalised() && {
    while (!rest_.empty()) normalise_next();
    return std::move(text_);
  }

 private:
  void replace(std::size_t size, std::string_view with) {
    text_ += with;
    rest_.remove_prefix(std::min(size, rest_.size()));
  }

  void keep(std::size_t size) { replace(size, rest_.substr(0, size)); }

  void normalise_next() {
    const char next = rest_[0];
    if (starts_quoted(next)) return keep(skip_quoted(rest_, 0));
    if (rest_.starts_with("```") && (text_.empty() || text_.back() == '\n'))
      return replace(rest_.find('\n'), "");
    for (const std::string_view space : {"\u00A0", "\u202F", "\u200B", "\u3000"}) {
      if (rest_.starts_with(space)) return replace(space.size(), " ");
    }
    if (in_value_ && std::isalnum(static_cast<unsigned char>(next)) != 0) return normalise_word();
    if (in_value_ && starts_with_bare_point()) return replace(1, "0.");
    if (in_value_) depth_ += int{next == '[' || next == '{'} - int{next == ']' || next == '}'};
    if (next == '=') in_value_ = true;
    if (next == '\n' && depth_ <= 0) in_value_ = false;
    keep(1);
  }

  // As in .5, and not in a dotted key.
  bool starts_with_bare_point() const {
    return rest_.size() > 1 && rest_[0] == '.' &&
           std::isdigit(static_cast<unsigned char>(rest_[1])) != 0 &&
           std::string_view("=[, \t\n+-").find(text_.back()) != std::string_view::npos;
  }

  // Inside a list or a table, a comma ends a value.
  void normalise_word() {
    const std::string_view ends =
        depth_ > 0 ? " \t\r\n#=[]{}\"',\xC2\xE2\xE3" : " \t\r\n#=[]{}\"'\xC2\xE2\xE3";
    const std::string_view word = rest_.substr(0, rest_.find_first_of(ends));
    const bool is_key = trim(rest_.substr(word.size(), 8)).starts_with('=');
    if (is_key) return keep(word.size());
    for (const std::string_view truth : {"true", "false"}) {
      if (same_name(word, truth)) return replace(word.size(), truth);
    }
    const bool is_informal = word.find(',') != std::string_view::npos ||
                             std::isalpha(static_cast<unsigned char>(word.back())) != 0;
    const auto whole = is_informal ? parse_whole(word) : std::nullopt;
    if (!whole) return keep(word.size());
    replace(word.size(), std::to_string(*whole));
  }

  std::string_view rest_;
  std::string text_;
  bool in_value_ = false;
  int depth_ = 0;
};

// Refuses text that would take the parser too deep, or too much memory.
void refuse_oversized_toml(std::string_view text, const std::string& source) {
  int dots = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto refuse = [&](const std::string& limit) {
      const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
      throw InputError({source, static_cast<int>(line), 1}, limit);
    };
    const char c = text[at];
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (c == '.' && ++dots == kMostKeyParts)
      refuse(fmt::format("a dotted key may have at most {} parts", kMostKeyParts));
    const bool opens_table = c == '.' && dots > 1;  // one dot may be a decimal point
    values += static_cast<std::size_t>(c == '=' || c == ',' || c == '[' || opens_table);
    if (values > kMostValues) {
      refuse(fmt::format(
          "a file may hold at most {} values; split it, or give a long sweep as a range",
          with_commas(kMostValues)));
    }
    at = starts_quoted(c) ? skip_quoted(text, at) : at + 1;
  }
}

// The key whose value continues on this line (from 1); empty if the line starts a new setting.
std::string key_continued_on(std::string_view text, int line) {
  std::size_t end = 0;
  for (; line > 1 && text.find('\n', end) != std::string_view::npos; --line)
    end = text.find('\n', end) + 1;
  std::size_t start = 0;
  std::string_view key;
  int depth = 0;
  for (std::size_t at = 0; at < end;
       at = starts_quoted(text[at]) ? skip_quoted(text, at) : at + 1) {
    const char c = text[at];
    if (c == '=' && key.empty()) key = trim(text.substr(start, at - start));
    depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
    if (c == '\n' && depth <= 0) {
      start = at + 1;
      key = {};
    }
  }
  return std::string(key);
}

// A hint for the most common mistakes, guessed from the line where parsing stopped.
std::string hint_for(std::string_view line, std::string_view complaint) {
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

Value bare_value(std::string_view text, int levels = 3) {
  if (levels == 0 || !text.starts_with('[') || !text.ends_with(']')) return std::string(text);
  Value::List items;
  std::size_t start = 1;
  int depth = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (at + 1 == text.size() || (text[at] == ',' && depth <= 0)) {
      items.push_back(bare_value(trim(text.substr(start, at - start)), levels - 1));
      start = at + 1;
    }
    depth += int{text[at] == '['} - int{text[at] == ']'};
  }
  return items;
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& source) {
  refuse_oversized_toml(text, source);
  try {
    Value table = convert(toml::parse(Normaliser(text).normalised()), source, "", 0);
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
                           hint_for(line, error.description()), error.description()));
  }
}

Value parse_typed_value(std::string_view text, const Place& place) {
  text = trim(text);
  Value value = bare_value(text);
  const std::string setting = fmt::format("value = {}", text);
  try {
    refuse_oversized_toml(setting, place.source);
    const toml::table table = toml::parse(Normaliser(setting).normalised());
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
