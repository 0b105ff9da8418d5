#include "script/host_state.hpp"

#include <lua.hpp>

#include <algorithm>
#include <atomic>

#include "core/context.hpp"
#include "script/tables.hpp"

namespace alea::lua {
namespace {

constexpr int kMostLinesPrinted = 200;

struct Printed {
  std::atomic<std::int64_t> lines = 0;
};

int host_stop(lua_State* lua) {
  const Fault why(luaL_checkstring(lua, 1), static_cast<int>(luaL_optinteger(lua, 2, 0)));
  return Budget::of(lua).stop(lua, why);
}

int host_pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  Budget& budget = Budget::of(lua);
  if (status == LUA_ERRMEM) return budget.stop(lua, Budget::out_of_memory());
  if (budget.fault) return lua_error(lua);
  luaL_checkstack(lua, 1, nullptr);
  lua_pushboolean(lua, int{status == LUA_OK});
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int host_print(lua_State* lua) {
  const std::string_view text = luaL_checkstring(lua, 1);
  const std::int64_t line = Context::shared<Printed>()->lines++;
  if (line < kMostLinesPrinted) notify(std::string(text.substr(0, kLongestMessage)));
  if (line == kMostLinesPrinted) notify("(No more of what scripts print is shown.)");
  return 0;
}

template <Warning::Kind kind>
int host_warn(lua_State* lua) {
  const std::string_view name = luaL_optstring(lua, 1, "");
  if (std::ranges::count(kWithheld, name) == 0) HostState::of(lua).warn(lua, kind, name);
  return 0;
}

int host_copy(lua_State* lua) {
  push_copy(lua, 1);
  return 1;
}

int host_watch_length(lua_State* lua) {
  watch_length(lua);
  return 1;
}

int host_constant_number(lua_State* lua) {
  const auto number = HostState::of(lua).constants.number_of(lua_topointer(lua, 1));
  number ? lua_pushinteger(lua, *number) : lua_pushnil(lua);
  return 1;
}

int host_held_constants(lua_State* lua) {
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const std::uint32_t number : HostState::of(lua).constants.held()) {
    lua_pushinteger(lua, number);
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

}  // namespace

// For a new object, Lua gives its type in place of an old size.
void* HostState::allocate(void* host, void* block, std::size_t old_size, std::size_t new_size) {
  auto& own = *static_cast<HostState*>(host);
  if (block != nullptr) return own.heap.reallocate(block, old_size, new_size);
  void* fresh = own.heap.reallocate(nullptr, 0, new_size);
  if (old_size == LUA_TTABLE) own.constants.note_new_table(fresh);
  return fresh;
}

HostState& HostState::of(lua_State* lua) {
  void* host = nullptr;
  lua_getallocf(lua, &host);
  return *static_cast<HostState*>(host);
}

void HostState::start_call(lua_State* lua, int events) {
  warnings.clear();
  keys_searched = 0;
  budget.start_call(lua, events);
}

void HostState::warn(lua_State* lua, Warning::Kind kind, std::string_view name) {
  constexpr std::size_t kMostInACall = 20;
  Warning warning{kind, running_line(lua), std::string(name)};
  if (warnings.size() < kMostInACall && std::ranges::count(warnings, warning) == 0)
    warnings.push_back(std::move(warning));
}

void HostState::set_names(const std::vector<std::string>& given) {
  names = given;
  for (const std::string& name : names) name_numbers.emplace(name, name_numbers.size());
}

bool is_printing_over() { return Context::shared<Printed>()->lines > kMostLinesPrinted; }

void push_host(lua_State* lua) {
  using Kind = Warning::Kind;
  constexpr auto kFunctions = std::to_array<luaL_Reg>({
      {"stop", host_stop},
      {"pcall", host_pcall},
      {"print", host_print},
      {"copy", host_copy},
      {"watch_length", host_watch_length},
      {"constant_number", host_constant_number},
      {"held_constants", host_held_constants},
      {"warn_of_unset_global", host_warn<Kind::unset_global>},
      {"warn_of_unset_rule", host_warn<Kind::unset_rule>},
      {"warn_of_changed_constant", host_warn<Kind::changed_constant>},
      {"warn_of_table_as_text", host_warn<Kind::table_as_text>},
      {nullptr, nullptr},
  });
  lua_newtable(lua);
  luaL_setfuncs(lua, kFunctions.data(), 0);
  lua_pushstring(lua, kUserSource);
  lua_setfield(lua, -2, "source");
}

}  // namespace alea::lua
