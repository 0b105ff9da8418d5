#include "alea/app/config.hpp"

#include <fmt/core.h>

#include "alea/app/stored_result.hpp"
#include "alea/model/numbers.hpp"
#include "alea/model/text_file.hpp"
#include "alea/model/toml.hpp"
#include "alea/model/words.hpp"

namespace alea::app {
namespace {

constexpr std::size_t kMostKeyParts = 16;

Value& table_at(Value& parent, const std::string& key, const Place& place) {
  Value* found = parent.find(key);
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

// `key` is like keep_from[1]. Items count from 1, and one past the end makes the list longer.
void set_item(Value& table, const std::string& key, const Value& value, const Place& place) {
  const std::size_t open = key.find('[');
  const std::string name = key.substr(0, open);
  Value* list = table.find(name);
  if (list == nullptr) {
    throw InputError(place, fmt::format("the config has no list {0} to change; set it whole, as "
                                        "{1}=[...]",
                                        in_quotes(name), name));
  }
  if (list->as<Value::List>() == nullptr) list->data = Value::List(1, *list);
  auto& items = std::get<Value::List>(list->data);
  const std::int64_t position =
      parse_whole(key.substr(open + 1, key.size() - open - 2)).value_or(0);
  if (position < 1 || position > std::ssize(items) + 1) {
    throw InputError(place,
                     fmt::format("{} names no item; {} has {}, counted from 1", in_quotes(key),
                                 in_quotes(name), counted(items.size(), "item")));
  }
  if (position > std::ssize(items)) items.emplace_back();
  items[position - 1] = value;
}

}  // namespace

Value read_config(const std::string& path) {
  const std::string text = read_text_file(path);
  return trim(text).starts_with('{') ? config_in_result(text, path) : parse_toml(text, path);
}

void apply_setting(Value& config, const std::string& setting, const Place& place) {
  const std::size_t equals = setting.find('=');
  const Names parts = split(trim(std::string_view(setting).substr(0, equals)), '.');
  if (equals == std::string::npos || parts.size() > kMostKeyParts) {
    throw InputError(place, fmt::format("expected KEY=VALUE, such as rules.rounds=3; found {}",
                                        in_quotes(setting)));
  }
  Value* table = &config;
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) table = &table_at(*table, parts[i], place);
  const Value value = parse_typed_value(setting.substr(equals + 1), place);
  const std::string& key = parts.back();
  if (key.ends_with(']') && key.find('[') != std::string::npos) {
    set_item(*table, key, value, place);
  } else {
    table->set(key, value);
  }
}

Value parse_fields(const std::string& text, const Place& place) {
  constexpr std::string_view kSeparators = " \t\n,;";
  Value table;
  table.place = place;
  // A field's value runs up to the name before the next `=`.
  Names pieces = split(text, '=');
  std::string name(trim(pieces[0]));
  if (pieces.size() == 1 && !name.empty()) {
    throw InputError(place,
                     fmt::format("expected fields such as 'dice=[4,4] rolls_left=1'; found {}",
                                 in_quotes(text)));
  }
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    std::string_view piece = trim(pieces[i]);
    const std::size_t cut =
        i + 1 < pieces.size() ? piece.find_last_of(kSeparators) + 1 : piece.size();
    const std::string next_name(piece.substr(cut));
    piece = piece.substr(0, cut);
    piece = piece.substr(0, piece.find_last_not_of(kSeparators) + 1);
    if (table.find(name) != nullptr) {
      throw InputError(place, fmt::format("{} is given twice; keep one", in_quotes(name)));
    }
    const bool bare_list = !piece.starts_with('[') && piece.find(',') != std::string_view::npos;
    table.set(name, parse_typed_value(bare_list ? fmt::format("[{}]", piece) : piece, place));
    name = next_name;
  }
  return table;
}

}  // namespace alea::app
