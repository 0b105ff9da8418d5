#include "script/situation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <lua.hpp>

#include "core/words.hpp"
#include "script/budget.hpp"

namespace alea::lua {
namespace {

// Their addresses are keys in Lua's registry.
constexpr char kPresentSituation = 0;
constexpr char kPresentShownFields = 0;

void push_field(lua_State* lua, std::monostate /*nil*/) { lua_pushnil(lua); }
void push_field(lua_State* lua, bool flag) { lua_pushboolean(lua, int{flag}); }
void push_field(lua_State* lua, std::int64_t whole) { lua_pushinteger(lua, whole); }
void push_field(lua_State* lua, double real) { lua_pushnumber(lua, real); }
void push_field(lua_State* lua, std::string_view word) {
  lua_pushlstring(lua, word.data(), word.size());
}

void give_fallback(lua_State* lua, const char* type, lua_CFunction read_absent) {
  if (luaL_newmetatable(lua, type) != 0) {
    lua_pushcfunction(lua, read_absent);
    lua_setfield(lua, -2, "__index");
  }
  lua_setmetatable(lua, -2);
}

// Pushes the entry whose key (`place` -2) or value (-1) matches the name being indexed.
bool find_by_name(lua_State* lua, int place) {
  if (lua_type(lua, 2) != LUA_TSTRING) return false;
  const std::string_view name = lua_tostring(lua, 2);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, place) == LUA_TSTRING && same_name(lua_tostring(lua, place), name))
      return true;
  }
  return false;
}

// So that s.points.full_house is s.points["full-house"].
int read_other_spelling(lua_State* lua) { return find_by_name(lua, -2) ? 1 : 0; }

// So that a list of names serves as a set too: s.open.chance.
int read_as_a_set(lua_State* lua) {
  if (!find_by_name(lua, -1)) return 0;
  lua_pushboolean(lua, 1);
  return 1;
}

void push_field(lua_State* lua, const Field::NamedNumbers& named) {
  lua_createtable(lua, 0, std::popcount(named.words.members));
  named.words.for_each([&](std::string_view name, int member) {
    push_field(lua, name);
    lua_pushinteger(lua, named.numbers[member]);
    lua_rawset(lua, -3);
  });
  give_fallback(lua, "named numbers", read_other_spelling);
}

void push_field(lua_State* lua, const Field::Words& words) {
  lua_createtable(lua, std::popcount(words.members), 0);
  lua_Integer count = 0;
  words.for_each([&](std::string_view name, int /*member*/) {
    push_field(lua, name);
    lua_rawseti(lua, -2, ++count);
  });
  give_fallback(lua, "words", read_as_a_set);
}

void push_field(lua_State* lua, Field::Numbers numbers) {
  lua_createtable(lua, static_cast<int>(numbers.size()), 0);
  for (lua_Integer i = 0; i < std::ssize(numbers); ++i) {
    lua_pushinteger(lua, numbers[i]);
    lua_rawseti(lua, -2, i + 1);
  }
}

void append_field(std::string& /*key*/, std::monostate /*nil*/) {}
void append_field(std::string& key, std::string_view word) { key.append(word).push_back('\0'); }

template <class Number>
  requires std::is_arithmetic_v<Number>
void append_field(std::string& key, Number number) {
  key.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void append_field(std::string& key, const Field::Words& words) { append_field(key, words.members); }

void append_field(std::string& key, const Field::NamedNumbers& named) {
  append_field(key, named.words);
  named.words.for_each(
      [&](std::string_view /*name*/, int member) { append_field(key, named.numbers[member]); });
}

void append_field(std::string& key, Field::Numbers numbers) {
  append_field(key, static_cast<int>(numbers.size()));
  for (const std::uint16_t number : numbers) append_field(key, number);
}

// What follows from the other fields, or is nil, is left out.
std::string field_text(std::monostate /*nil*/) { return {}; }
std::string field_text(const Field::NamedNumbers& /*numbers*/) { return {}; }
std::string field_text(const auto& scalar) { return fmt::format("{}", scalar); }

std::string field_text(Field::Numbers numbers) {
  return fmt::format("[{}]", fmt::join(numbers, ","));
}

std::string field_text(const Field::Words& words) {
  Names names;
  words.for_each([&](std::string_view name, int /*member*/) { names.emplace_back(name); });
  return "[" + join(names, ",") + "]";
}

int read_absent_field(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kPresentSituation);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kPresentShownFields);
  const auto& situation = *static_cast<const Situation*>(lua_touserdata(lua, -2));
  const auto why = situation.why_unreadable(lua_tostring(lua, 2),
                                            static_cast<ShownFields>(lua_tointeger(lua, -1)));
  return why ? Budget::of(lua).stop(lua, Fault(*why)) : 0;
}

}  // namespace

// A field that another game has is nil, so that one script can serve both.
std::optional<std::string> Situation::why_unreadable(std::string_view name,
                                                     ShownFields shown) const {
  Names known;
  for (const Field& field : fields) {
    if (name == field.name && is_shown(shown, known.size())) return std::nullopt;
    if (name == field.name)
      return fmt::format("it builds the name of a field; write it out, as s.{}", name);
    known.emplace_back(field.name);
  }
  if (!nearest_name(name, known)) return std::nullopt;
  return unknown_name("field of s", name, known);
}

void Situation::push(lua_State* lua, ShownFields shown) const {
  lua_pushlightuserdata(lua, const_cast<Situation*>(this));
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kPresentSituation);
  lua_pushinteger(lua, shown);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kPresentShownFields);

  lua_createtable(lua, 0, static_cast<int>(fields.size()));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!is_shown(shown, i)) continue;
    std::visit([&](const auto& each) { push_field(lua, each); }, value(i));
    lua_setfield(lua, -2, fields[i].name);
  }
  give_fallback(lua, "situation", read_absent_field);
}

void Situation::append_key(std::string& key, ShownFields shown) const {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!is_shown(shown, i) && !fields[i].always) continue;
    const Field::Data data = value(i);
    key.push_back(static_cast<char>(data.index()));
    std::visit([&](const auto& each) { append_field(key, each); }, data);
  }
}

std::string Situation::text() const {
  Names parts;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::string text =
        std::visit([](const auto& each) { return field_text(each); }, value(i));
    if (!text.empty()) parts.push_back(fmt::format("{}={}", fields[i].name, text));
  }
  return join(parts, " ");
}

}  // namespace alea::lua
