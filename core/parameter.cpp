#include "core/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>

#include "core/numbers.hpp"
#include "core/text_file.hpp"
#include "core/toml.hpp"

namespace alea {
namespace {

using Converted = std::optional<Value>;

std::string signed_with_commas(std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  return number < 0 ? "-" + with_commas(0 - bits) : with_commas(bits);
}

std::string allowed_item(Flag /*type*/) { return "true or false"; }
std::string allowed_item(Word /*type*/) { return {}; }
std::string allowed_item(Text /*type*/) { return "text"; }
std::string allowed_item(Label /*type*/) { return "a name or a number"; }
std::string allowed_item(Nested /*type*/) { return "a table"; }
std::string allowed_item(Rows /*type*/) { return "a list of rows, each a list"; }
std::string allowed_item(Document /*type*/) { return "the path of a TOML file"; }
std::string allowed_item(TextFile /*type*/) { return "the path of a file"; }
std::string allowed_item(Real type) {
  if (type.least <= kAnyNumber.least && type.most >= kAnyNumber.most) return "a number";
  return fmt::format("a number from {:g} to {:g}", type.least, type.most);
}
std::string allowed_item(Whole type) {
  if (static_cast<double>(type.least) <= -kAnyNumber.most &&
      static_cast<double>(type.most) >= kAnyNumber.most)
    return "a whole number";
  if (type.most == type.least + 1) return fmt::format("{} or {}", type.least, type.most);
  return fmt::format("a whole number from {} to {}", signed_with_commas(type.least),
                     signed_with_commas(type.most));
}

Converted convert(Flag /*type*/, const Value& given) {
  if (given.as<bool>() != nullptr) return given;
  const auto* text = given.as<std::string>();
  const auto truth = text != nullptr ? find_name(trim(*text), {"false", "true"}) : std::nullopt;
  return truth ? Converted(*truth == 1) : std::nullopt;
}

Converted convert(Whole type, const Value& given) {
  std::optional<std::int64_t> whole;
  if (const auto* exact = given.as<std::int64_t>()) whole = *exact;
  if (const auto* real = given.as<double>()) whole = to_whole(*real);
  if (const auto* text = given.as<std::string>()) whole = parse_whole(*text);
  return whole && *whole >= type.least && *whole <= type.most ? Converted(*whole) : std::nullopt;
}

Converted convert(Real type, const Value& given) {
  std::optional<double> real = given.number();
  if (const auto* text = given.as<std::string>()) real = parse_real(*text);
  return real && *real >= type.least && *real <= type.most ? Converted(*real) : std::nullopt;
}

Converted convert(Word /*type*/, const Value& /*given*/) { return std::nullopt; }

Converted convert(Text /*type*/, const Value& given) {
  return given.as<std::string>() != nullptr ? Converted(given) : std::nullopt;
}

Converted convert(Label /*type*/, const Value& given) {
  return given.number() ? Converted(to_string(given)) : convert(Text{}, given);
}

Converted convert(Nested /*type*/, const Value& given) {
  return given.as<Value::Table>() != nullptr ? Converted(given) : std::nullopt;
}

Converted convert(Rows /*type*/, const Value& given) {
  const auto is_list = [](const Value& value) { return value.as<Value::List>() != nullptr; };
  return is_list(given) && std::ranges::all_of(*given.as<Value::List>(), is_list) ? Converted(given)
                                                                                  : std::nullopt;
}

// A path is relative to the file that names it.
std::filesystem::path path_in(const Value& given) {
  const std::filesystem::path folder =
      std::filesystem::path(given.place.line == 0 ? "" : given.place.source).parent_path();
  std::string path = std::get<std::string>(given.data);
  std::error_code ignored;
  if (!std::filesystem::exists(folder / path, ignored))
    std::ranges::replace(path, '\\', '/');  // as typed on Windows
  return folder / path;
}

// The file's contents replace its path, so that a stored result contains the whole study.
Converted convert(Document /*type*/, const Value& given) {
  const auto* text = given.as<std::string>();
  if (text == nullptr) return convert(Nested{}, given);
  const std::filesystem::path path = path_in(given);
  std::error_code ignored;
  const bool looks_like_a_word = text->find_first_of("./\\") == std::string::npos;
  if (looks_like_a_word && !std::filesystem::exists(path, ignored)) return std::nullopt;
  return parse_toml(read_text_file(path, given.place), path.string());
}

Converted convert(TextFile /*type*/, const Value& given) {
  static const std::array<Parameter, 2> parts = {
      {{.name = "name", .type = Text{}, .required = true},
       {.name = "text", .type = Text{}, .required = true}}};
  if (given.as<Value::Table>() != nullptr) return Settings(parts, given, "key").values();
  if (given.as<std::string>() == nullptr) return std::nullopt;
  const std::filesystem::path path = path_in(given);
  Value file;
  file.set("name", given);
  file.set("text", read_text_file(path, given.place)).place = {path.string(), 1, 1};
  return file;
}

std::string advice(const Parameter& parameter, const Value& given) {
  const auto* text = given.as<std::string>();
  if (text == nullptr) return {};
  if (const auto word = nearest_name(*text, parameter.words)) {
    return fmt::format("; did you mean '{}'?", *word);
  }
  if (std::holds_alternative<Whole>(parameter.type) && point_may_group_thousands(*text)) {
    std::string digits(trim(*text));
    std::erase(digits, '.');
    const auto whole = to_whole(parse_real(*text).value_or(0.5));
    return fmt::format(". A point may start decimals or group thousands: write {}{}", digits,
                       whole ? fmt::format(" or {}", *whole) : " if that is meant");
  }
  if (text->find(',') == std::string::npos) return {};
  return ". A comma may only group thousands: write a decimal with a point and a list in brackets";
}

[[noreturn]] void refuse(const Parameter& parameter, const Value& given) {
  throw InputError(given.place,
                   fmt::format("'{}' must be {}; found {}{}", parameter.name, allowed(parameter),
                               describe(given), advice(parameter, given)));
}

Value with_place_of(Value value, const Value& given) {
  value.place = given.place;
  value.key_place = given.key_place;
  return value;
}

bool is_a_list_of_words(const Parameter& parameter) {
  return parameter.list && std::holds_alternative<Word>(parameter.type);
}

Converted word_in(const Parameter& parameter, const Value& given) {
  const auto* text = given.as<std::string>();
  const auto word = text != nullptr ? find_name(trim(*text), parameter.words) : std::nullopt;
  return word ? Converted(with_place_of(parameter.words[*word], given)) : std::nullopt;
}

Value check_item(const Parameter& parameter, const Value& given) {
  const Converted value =
      is_a_list_of_words(parameter)
          ? word_in(parameter, given)
          : std::visit([&](auto type) { return convert(type, given); }, parameter.type);
  if (!value) refuse(parameter, given);
  return with_place_of(*value, given);
}

}  // namespace

std::string allowed(const Parameter& parameter) {
  Names words;
  for (const std::string& word : parameter.words) words.push_back(fmt::format("\"{}\"", word));
  if (is_a_list_of_words(parameter)) return "a list, each " + join_last(words, "or");
  Names forms;
  const std::string item = std::visit([](auto type) { return allowed_item(type); }, parameter.type);
  if (const auto& size = parameter.list) {
    const std::string count = size->least == size->most ? fmt::format(" of {}", size->least) : "";
    forms.push_back(fmt::format("a list{}, each {}", count, item));
  } else if (!item.empty()) {
    forms.push_back(item);
  }
  forms.insert(forms.end(), words.begin(), words.end());
  return parameter.list ? join(forms, "; or ") : join_last(forms, "or");
}

Value check(const Parameter& parameter, const Value& given) {
  if (auto word = word_in(parameter, given); word && !is_a_list_of_words(parameter)) return *word;
  const auto* items = given.as<Value::List>();
  if (!parameter.list) return check_item(parameter, given);

  Value::List checked;
  for (const Value& item : items != nullptr ? *items : Value::List(1, given)) {
    checked.push_back(check_item(parameter, item));
  }
  const auto [least, most] = *parameter.list;
  if (checked.size() < least || checked.size() > most) {
    const std::string size =
        least == most ? counted(most, "value") : fmt::format("{} to {} values", least, most);
    throw InputError(given.place, fmt::format("'{}' must be a list of {}; found {}", parameter.name,
                                              size, describe(given)));
  }
  return with_place_of(checked, given);
}

void refuse_repeated_keys(const Value& table) {
  for (const Value& entry : table.entries()) {
    const Value* first = table.find(entry.key);
    if (first != &entry) {
      throw InputError(entry.key_place, fmt::format("{} is already given as {}; keep one of them",
                                                    in_quotes(entry.key), in_quotes(first->key)));
    }
  }
}

Settings::Settings(std::span<const Parameter> parameters, const Value& given,
                   std::string_view what) {
  Names known;
  for (const Parameter& parameter : parameters) known.push_back(parameter.name);
  for (const Value& entry : given.entries()) {
    if (!find_name(entry.key, known)) {
      throw InputError(entry.key_place, unknown_name(what, entry.key, known));
    }
  }
  refuse_repeated_keys(given);

  values_.place = given.place;
  for (const Parameter& parameter : parameters) {
    if (const Value* value = given.find(parameter.name)) {
      values_.set(parameter.name, check(parameter, *value));
    } else if (parameter.fallback || parameter.implied != nullptr) {
      const Value usual = parameter.fallback ? *parameter.fallback : parameter.implied(*this);
      values_.set(parameter.name, with_place_of(check(parameter, usual), given));
    } else if (parameter.required) {
      throw InputError(given.place, fmt::format("'{}' is missing; give it as {}", parameter.name,
                                                allowed(parameter)));
    }
  }
}

const Value& Settings::at(std::string_view name) const {
  const Value* value = values_.find(name);
  if (value == nullptr) throw std::logic_error(fmt::format("no setting named {}", name));
  return *value;
}

bool Settings::is(std::string_view name, std::string_view word) const {
  const auto* text = has(name) ? at(name).as<std::string>() : nullptr;
  return text != nullptr && *text == word;
}

std::vector<int> Settings::wholes(std::string_view name) const {
  std::vector<int> numbers;
  for (const Value& item : items(name)) {
    numbers.push_back(static_cast<int>(std::get<std::int64_t>(item.data)));
  }
  return numbers;
}

void Settings::refuse(std::string_view name, const std::string& message) const {
  throw InputError(has(name) ? at(name).place : values_.place, message);
}

}  // namespace alea
