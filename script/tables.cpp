#include "script/tables.hpp"

#include <lua.hpp>

#include <algorithm>
#include <cmath>

#include "script/host_state.hpp"

namespace alea::lua {
namespace {

constexpr char kWatchedLength = 0;  // its address is a key in Lua's registry

// Per call. A loop that takes the length of a long list would otherwise be quadratic.
constexpr std::int64_t kMostKeysSearched = 20'000;

struct KeyCounts {
  lua_Integer all = 0;
  lua_Integer positive = 0;  // whole numbers from 1
  lua_Integer highest = 0;   // of those

  bool has_holes() const { return positive != highest; }
};

KeyCounts count_keys(lua_State* lua, int table) {
  KeyCounts keys;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++keys.all) {
    const lua_Integer key = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
    keys.positive += int{key > 0};
    keys.highest = std::max(keys.highest, key);
  }
  return keys;
}

int watched_length(lua_State* lua) {
  HostState& host = HostState::of(lua);
  if (host.keys_searched < kMostKeysSearched) {
    const KeyCounts keys = count_keys(lua, 1);
    host.keys_searched += keys.all;
    if (keys.has_holes()) host.warn(lua, Warning::Kind::length_with_holes);
  }
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
  return 1;
}

Entry entry_at(lua_State* lua, int place) {
  using Kind = Entry::Kind;
  switch (lua_type(lua, place)) {
    case LUA_TSTRING: {
      std::size_t size = 0;
      const char* letters = lua_tolstring(lua, place, &size);
      return {.kind = Kind::text, .text = {letters, size}, .place = place};
    }
    case LUA_TNUMBER:
      if (lua_isinteger(lua, place) != 0)
        return {.kind = Kind::whole, .whole = lua_tointeger(lua, place), .place = place};
      return {.kind = Kind::real, .real = lua_tonumber(lua, place), .place = place};
    case LUA_TBOOLEAN:
      return {.kind = Kind::flag, .whole = lua_toboolean(lua, place), .place = place};
    default:
      const auto number = HostState::of(lua).constants.number_of(lua_topointer(lua, place));
      return {.kind = number ? Kind::constant : Kind::other,
              .whole = number.value_or(0),
              .place = place};
  }
}

}  // namespace

void unwrap_proxy(lua_State* lua) {
  const int type = lua_istable(lua, -1) ? luaL_getmetafield(lua, -1, "__index") : LUA_TNIL;
  if (type != LUA_TNIL) lua_remove(lua, type == LUA_TTABLE ? -2 : -1);
}

bool top_is_a_list(lua_State* lua) {
  const KeyCounts keys = count_keys(lua, lua_gettop(lua));
  return keys.all == keys.positive && !keys.has_holes();
}

bool are_identical(lua_State* lua, int a, int b) {
  if (lua_rawequal(lua, a, b) == 0) return false;
  return lua_type(lua, a) != LUA_TNUMBER ||
         (lua_isinteger(lua, a) == lua_isinteger(lua, b) &&
          std::signbit(lua_tonumber(lua, a)) == std::signbit(lua_tonumber(lua, b)));
}

void push_entries(lua_State* lua, int table, std::int64_t items, std::pmr::vector<Entry>& entries) {
  constexpr int kRoom = 4;
  entries.clear();
  luaL_checkstack(lua, kRoom, nullptr);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    const Entry entry = entry_at(lua, lua_gettop(lua) - 1);
    if (entry.kind == Entry::Kind::whole && entry.whole >= 1 && entry.whole <= items) {
      lua_pop(lua, 1);
      continue;
    }
    entries.push_back(entry);
    luaL_checkstack(lua, kRoom, "a table has too many keys");
    lua_pushvalue(lua, -2);
  }
  std::ranges::sort(entries, std::less());
}

// A table whose array part ends in an item has the length of that part, holes or not.
void push_copy(lua_State* lua, int table) {
  constexpr lua_Integer kMostHoles = 1000;
  const KeyCounts keys = count_keys(lua, table);
  const auto length = static_cast<lua_Integer>(lua_rawlen(lua, table));
  const lua_Integer items = length <= keys.all + kMostHoles ? length : 0;
  const lua_Integer others = keys.has_holes() ? keys.all : keys.all - items;
  lua_createtable(lua, static_cast<int>(items), static_cast<int>(others));
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, -4);
  }
}

void watch_length(lua_State* lua) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &kWatchedLength) == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushcfunction(lua, watched_length);
    lua_setfield(lua, -2, "__len");
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kWatchedLength);
  }
  lua_setmetatable(lua, -2);
}

}  // namespace alea::lua
