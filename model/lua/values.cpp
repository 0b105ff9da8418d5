#include "alea/model/lua/values.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>

#include "alea/model/lua/sandbox.hpp"
#include "alea/model/numbers.hpp"
#include "alea/model/words.hpp"

namespace alea::lua {
namespace {

// Also ends the reading of a table that holds itself.
constexpr int kMostParts = 1000;

class Reader {
 public:
  explicit Reader(lua_State* lua) : lua_(lua) {}

  Value top() {
    if (++parts_ > kMostParts) {
      throw Fault(fmt::format("it gave a table of more than {} parts", kMostParts));
    }
    switch (lua_type(lua_, -1)) {
      case LUA_TBOOLEAN:
        return lua_toboolean(lua_, -1) != 0;
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, -1) == 0) return lua_tonumber(lua_, -1);
        return static_cast<std::int64_t>(lua_tointeger(lua_, -1));
      case LUA_TSTRING:
        return std::string(lua_tostring(lua_, -1), lua_rawlen(lua_, -1));
      case LUA_TTABLE:
        luaL_checkstack(lua_, 3, nullptr);
        see_through(lua_);
        return top_is_a_list(lua_) ? list() : table();
      default:
        throw Fault(fmt::format("it gave a {} where a value belongs", luaL_typename(lua_, -1)));
    }
  }

 private:
  Value list() {
    Value::List items;
    items.reserve(std::min<std::size_t>(lua_rawlen(lua_, -1), kMostParts));
    for (int i = 1; lua_rawgeti(lua_, -1, i) != LUA_TNIL; lua_pop(lua_, 1), ++i) {
      items.push_back(top());
    }
    lua_pop(lua_, 1);
    return items;
  }

  Value table() {
    Value::Table read;
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0;) {
      Value entry = top();
      lua_pop(lua_, 1);
      const Value key = top();
      const auto* name = key.as<std::string>();
      entry.key = name != nullptr ? *name : fmt::format("[{}]", to_string(key));
      read.entries.push_back(std::move(entry));
    }
    std::ranges::sort(read.entries, {}, &Value::key);
    Value value;
    value.data = std::move(read);
    return value;
  }

  lua_State* lua_;
  int parts_ = 0;
};

// A Value writes the key 3 as "[3]".
void push_key(lua_State* lua, std::string_view key) {
  const auto parts = split_index(key);
  if (const auto number = parts && parts->name.empty() ? parse_whole(parts->index) : std::nullopt) {
    lua_pushinteger(lua, *number);
  } else {
    lua_pushlstring(lua, key.data(), key.size());
  }
}

}  // namespace

void see_through(lua_State* lua) {
  const int type = lua_istable(lua, -1) ? luaL_getmetafield(lua, -1, "__index") : LUA_TNIL;
  if (type != LUA_TNIL) lua_remove(lua, type == LUA_TTABLE ? -2 : -1);
}

bool top_is_a_list(lua_State* lua) {
  lua_Integer keys = 0;
  lua_Integer highest = 0;
  bool numbered = true;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1), ++keys) {
    numbered = numbered && lua_isinteger(lua, -2) != 0 && lua_tointeger(lua, -2) > 0;
    if (numbered) highest = std::max(highest, lua_tointeger(lua, -2));
  }
  return numbered && keys == highest;
}

void push_value(lua_State* lua, const Value& value) {
  luaL_checkstack(lua, 3, nullptr);
  if (const auto* flag = value.as<bool>()) {
    lua_pushboolean(lua, int{*flag});
  } else if (const auto* whole = value.as<std::int64_t>()) {
    lua_pushinteger(lua, *whole);
  } else if (const auto* real = value.as<double>()) {
    lua_pushnumber(lua, *real);
  } else if (const auto* text = value.as<std::string>()) {
    lua_pushlstring(lua, text->data(), text->size());
  } else if (const auto* items = value.as<Value::List>()) {
    lua_newtable(lua);
    for (lua_Integer i = 0; i < std::ssize(*items); ++i) {
      push_value(lua, (*items)[i]);
      lua_rawseti(lua, -2, i + 1);
    }
  } else {
    lua_newtable(lua);
    for (const Value& entry : value.entries()) {
      push_key(lua, entry.key);
      push_value(lua, entry);
      lua_rawset(lua, -3);
    }
  }
}

std::optional<Value> top_value(lua_State* lua) {
  if (lua_isnil(lua, -1)) return std::nullopt;
  return Reader(lua).top();
}

}  // namespace alea::lua
