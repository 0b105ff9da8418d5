#include "script/chance_arguments.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>

#include "script/tables.hpp"
#include "script/vm/slow_paths.hpp"

namespace alea::lua {

bool is_notation(lua_State* lua, int place) {
  int is_whole = 0;
  lua_tointegerx(lua, place, &is_whole);
  return lua_type(lua, place) == LUA_TSTRING && is_whole == 0;
}

const WeightedRoll& roll_in(lua_State* lua, int place) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, place, &size);
  return weighted_roll({text, size});
}

const WeightedRoll& roll_in(const vm::Arguments& in) {
  const std::string_view text = vm::text_of(in[0]);
  in.require(std::ranges::any_of(text, [](char letter) { return letter == 'd' || letter == 'D'; }));
  return on_machine(in, [&]() -> const WeightedRoll& { return weighted_roll(text); });
}

const Weights& chance_in(lua_State* lua) {
  const int count = lua_gettop(lua);
  if (count < 1 || count > 2 || lua_type(lua, 1) != LUA_TNUMBER ||
      lua_type(lua, count) != LUA_TNUMBER)
    throw Fault(
        "chance() takes one number or two; write the call as chance(0.3) or chance(18, 37)");
  return weights_of_chance(lua_tonumber(lua, 1), count == 2 ? lua_tonumber(lua, 2) : 1);
}

const Weights& chance_in(const vm::Arguments& in) {
  in.require(in.count <= 2 && vm::is_number(in[0]) && vm::is_number(in[in.count - 1]));
  const double times = vm::to_float(&in.machine, in[0]);
  const double out_of = in.count == 2 ? vm::to_float(&in.machine, in[1]) : 1;
  return on_machine(in, [&]() -> const Weights& { return weights_of_chance(times, out_of); });
}

bool has_weights(lua_State* lua, int place) {
  if (!lua_istable(lua, place)) return false;
  lua_pushvalue(lua, place);
  unwrap_proxy(lua);
  const bool is_a_list = top_is_a_list(lua);
  lua_pop(lua, 1);
  return !is_a_list;
}

void push_keys(lua_State* lua, int place, const char* usage, std::vector<double>& numbers) {
  lua_newtable(lua);
  const int list = lua_gettop(lua);
  lua_pushvalue(lua, place);
  unwrap_proxy(lua);
  std::pmr::vector<Entry> entries;
  push_entries(lua, list + 1, 0, entries);
  const auto first_of = [&](Entry::Kind kind) {
    return std::ranges::lower_bound(entries, kind, {}, &Entry::kind);
  };
  std::inplace_merge(first_of(Entry::Kind::whole), first_of(Entry::Kind::real),
                     first_of(Entry::Kind::text), [&](const Entry& a, const Entry& b) {
                       return lua_compare(lua, a.place, b.place, LUA_OPLT) != 0;
                     });
  numbers.clear();
  for (const Entry& entry : entries) {
    if (entry.kind == Entry::Kind::other)
      throw Fault(
          "a key is a function, or a table made during play, and so has no order; use numbers or "
          "text as keys");
    if (lua_type(lua, entry.place + 1) != LUA_TNUMBER)
      throw Fault(fmt::format("the table holds a {} where a number belongs; {}",
                              luaL_typename(lua, entry.place + 1), usage));
    numbers.push_back(lua_tonumber(lua, entry.place + 1));
    lua_pushvalue(lua, entry.place);
    lua_rawseti(lua, list, std::ssize(numbers));
  }
  lua_settop(lua, list);
}

std::span<const vm::TValue> keys_in(const vm::Arguments& in, std::vector<double>& numbers) {
  vm::Table& table = in.table(0);
  const std::span<const vm::TValue> keys = vm::sorted_keys(in.machine, table);
  numbers.resize(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const vm::TValue number = vm::raw_get(table, vm::load(&keys[i]));
    in.require(vm::is_number(number));
    numbers[i] = vm::to_float(&in.machine, number);
  }
  return keys;
}

}  // namespace alea::lua
