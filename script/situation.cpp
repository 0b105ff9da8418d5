#include "script/situation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <lua.hpp>

#include "core/words.hpp"
#include "script/budget.hpp"

namespace alea::lua {
namespace {

constexpr char kPresentSituation = 0;  // its address is a key in Lua's registry

void push_field(lua_State* lua, std::monostate /*nil*/) { lua_pushnil(lua); }
void push_field(lua_State* lua, bool flag) { lua_pushboolean(lua, int{flag}); }
void push_field(lua_State* lua, int whole) { lua_pushinteger(lua, whole); }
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

void push_field(lua_State* lua, const Field::NamedNumbers& numbers) {
  lua_createtable(lua, 0, static_cast<int>(numbers.size()));
  for (const auto& [name, number] : numbers) {
    push_field(lua, name);
    push_field(lua, number);
    lua_rawset(lua, -3);
  }
  give_fallback(lua, "named numbers", read_other_spelling);
}

template <class Item>
void push_field(lua_State* lua, const std::vector<Item>& items) {
  lua_createtable(lua, static_cast<int>(items.size()), 0);
  for (lua_Integer i = 0; i < std::ssize(items); ++i) {
    push_field(lua, items[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  if (std::is_same_v<Item, std::string_view>) give_fallback(lua, "words", read_as_a_set);
}

void append_field(std::string& /*key*/, std::monostate /*nil*/) {}
void append_field(std::string& key, std::string_view word) { key.append(word).push_back('\0'); }

template <class Number>
  requires std::is_arithmetic_v<Number>
void append_field(std::string& key, Number number) {
  key.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void append_field(std::string& key, const std::pair<std::string_view, int>& entry) {
  append_field(key, entry.first);
  append_field(key, entry.second);
}

template <class Item>
void append_field(std::string& key, const std::vector<Item>& items) {
  append_field(key, static_cast<int>(items.size()));
  for (const Item& item : items) append_field(key, item);
}

// What follows from the other fields, or is nil, is left out.
std::string field_text(std::monostate /*nil*/) { return {}; }
std::string field_text(const Field::NamedNumbers& /*numbers*/) { return {}; }
std::string field_text(const auto& scalar) { return fmt::format("{}", scalar); }

template <class Item>
std::string field_text(const std::vector<Item>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

// A field that another game has is nil, so that one script can serve both.
int read_absent_field(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  const std::string_view name = lua_tostring(lua, 2);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kPresentSituation);
  const auto& situation = *static_cast<const Situation*>(lua_touserdata(lua, -1));
  for (std::size_t i = 0; i < situation.fields.size(); ++i) {
    if (name != situation.fields[i].name) continue;
    if (situation.shown[i]) return 0;
    return Budget::of(lua).stop(
        lua, Fault(fmt::format("it builds the name of a field; write it out, as s.{}", name)));
  }
  Names known;
  for (const Field& field : situation.fields) known.emplace_back(field.name);
  if (!nearest_name(name, known)) return 0;
  return Budget::of(lua).stop(lua, Fault(unknown_name("field of s", name, known)));
}

}  // namespace

void Situation::push(lua_State* lua) const {
  lua_pushlightuserdata(lua, const_cast<Situation*>(this));
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kPresentSituation);

  lua_createtable(lua, 0, static_cast<int>(fields.size()));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!shown[i]) continue;
    std::visit([&](const auto& value) { push_field(lua, value); }, fields[i].value);
    lua_setfield(lua, -2, fields[i].name);
  }
  give_fallback(lua, "situation", read_absent_field);
}

void Situation::append_key(std::string& key) const {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!shown[i] && !fields[i].always) continue;
    key.push_back(static_cast<char>(fields[i].value.index()));
    std::visit([&](const auto& value) { append_field(key, value); }, fields[i].value);
  }
}

std::string Situation::text() const {
  Names parts;
  for (const Field& field : fields) {
    const std::string value =
        std::visit([](const auto& each) { return field_text(each); }, field.value);
    if (!value.empty()) parts.push_back(fmt::format("{}={}", field.name, value));
  }
  return join(parts, " ");
}

}  // namespace alea::lua
