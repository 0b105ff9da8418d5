#include "script/values.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>
#include <set>

#include "core/numbers.hpp"
#include "core/words.hpp"
#include "script/sandbox.hpp"
#include "script/tables.hpp"

namespace alea::lua {
namespace {

struct Limits {
  int parts;
  bool refuses;  // what is past them, or is no plain data
  bool needs_plain_keys = false;
};

constexpr Limits kForAnswers = {1000, true};
constexpr Limits kForShowing = {50'000, false};
constexpr Limits kForAScript = {50'000, true, true};
constexpr std::size_t kDeepestShown = 25;
constexpr std::size_t kDeepestRead = 1000;

class Reader {
 public:
  Reader(lua_State* lua, Limits limits) : lua_(lua), limits_(limits) {}

  Value at(int place) {
    if (++parts_ > limits_.parts && limits_.refuses)
      throw Fault(fmt::format("it gave a table of more than {} parts", limits_.parts));
    if (path_.size() > kDeepestRead)
      throw Fault("it gave a table that holds itself, or is nested too deeply");
    switch (lua_type(lua_, place)) {
      case LUA_TBOOLEAN:
        return lua_toboolean(lua_, place) != 0;
      case LUA_TNUMBER:
        if (lua_isinteger(lua_, place) == 0) return lua_tonumber(lua_, place);
        return static_cast<std::int64_t>(lua_tointeger(lua_, place));
      case LUA_TSTRING:
        return std::string(lua_tostring(lua_, place), lua_rawlen(lua_, place));
      case LUA_TTABLE:
        return is_left_out(lua_topointer(lua_, place)) ? "..." : table(place);
      default:
        if (!limits_.refuses) return luaL_typename(lua_, place);
        throw Fault(fmt::format("it gave a {} where a value belongs", luaL_typename(lua_, place)));
    }
  }

 private:
  // A table that leads to a cycle is shown only where it is first met.
  bool is_left_out(const void* table) {
    if (limits_.refuses) return false;
    if (cyclic_.contains(table) || std::ranges::count(path_, table) > 0) {
      cyclic_.insert(path_.begin(), path_.end());
      return true;
    }
    return parts_ > limits_.parts || path_.size() > kDeepestShown;
  }

  Value table(int place) {
    const int top = lua_gettop(lua_);
    path_.push_back(lua_topointer(lua_, place));
    luaL_checkstack(lua_, 3, nullptr);
    lua_pushvalue(lua_, place);
    unwrap_proxy(lua_);
    Value::List items;
    for (; lua_rawgeti(lua_, top + 1, std::ssize(items) + 1) != LUA_TNIL; lua_pop(lua_, 1))
      items.push_back(at(top + 2));
    std::pmr::vector<Entry> others;
    push_entries(lua_, top + 1, std::ssize(items), others);
    Value read = others.empty() ? Value(std::move(items)) : keyed(std::move(items), others);
    path_.pop_back();
    lua_settop(lua_, top);
    return read;
  }

  Value keyed(Value::List entries, const std::pmr::vector<Entry>& others) {
    const auto items = std::ssize(entries);
    for (std::ptrdiff_t i = 0; i < items; ++i) entries[i].key = fmt::format("[{}]", i + 1);
    for (const Entry& other : others) {
      if (limits_.needs_plain_keys && other.kind != Entry::Kind::text &&
          other.kind != Entry::Kind::whole)
        throw Fault("it gave a table with a key that is neither text nor a whole number");
      const Value key = at(other.place);
      const auto* name = key.as<std::string>();
      entries.push_back(at(other.place + 1));
      entries.back().key = name != nullptr ? *name : fmt::format("[{}]", to_string(key));
    }
    std::ranges::stable_sort(entries.begin() + items, entries.end(), [](auto& a, auto& b) {
      return a.key != b.key ? a.key < b.key : to_string(a) < to_string(b);
    });
    Value value;
    value.data = Value::Table{std::move(entries)};
    return value;
  }

  lua_State* lua_;
  Limits limits_;
  int parts_ = 0;
  std::vector<const void*> path_;
  std::set<const void*> cyclic_;
};

void push_key(lua_State* lua, std::string_view key) {
  if (const auto number = index_in_key(key)) {
    lua_pushinteger(lua, *number);
  } else {
    lua_pushlstring(lua, key.data(), key.size());
  }
}

}  // namespace

std::optional<std::int64_t> index_in_key(std::string_view key) {
  const auto parts = split_index(key);
  return parts && parts->name.empty() ? parse_whole(parts->index) : std::nullopt;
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
  return Reader(lua, kForAnswers).at(lua_gettop(lua));
}

Value top_for_a_script(lua_State* lua) { return Reader(lua, kForAScript).at(lua_gettop(lua)); }

Value top_for_display(lua_State* lua) { return Reader(lua, kForShowing).at(lua_gettop(lua)); }

}  // namespace alea::lua
