#include "alea/model/lua/sandbox.hpp"

#include <fmt/format.h>
#include <lua.hpp>
#include <lua_sources.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>

#include "alea/model/lua/budget.hpp"
#include "alea/model/lua/values.hpp"
#include "alea/model/notice.hpp"
#include "alea/model/numbers.hpp"
#include "alea/model/words.hpp"

namespace alea::lua {
namespace {

constexpr int kMostLinesPrinted = 200;
constexpr std::size_t kLongestMessage = 300;
constexpr std::array<std::string_view, 13> kWithheld = {
    "io",    "os",        "require",      "load",         "loadfile", "dofile", "package",
    "debug", "coroutine", "setmetatable", "getmetatable", "rawset",   "xpcall"};

// Lua starts a message with "script:12: ", or with a place in the sandbox's own text.
Fault fault_of(std::string_view message, int line) {
  const Names parts = split(message.substr(0, kLongestMessage), ':');
  std::string text(message.substr(0, kLongestMessage));
  if (parts.size() > 2 && (parts[0] == "script" || parts[0] == "sandbox")) {
    if (parts[0] == "script") line = static_cast<int>(parse_whole(parts[1]).value_or(line));
    text = trim(text.substr(parts[0].size() + parts[1].size() + 2));
  }
  for (const std::string_view name : kWithheld) {
    if (text.find(fmt::format("(global '{}')", name)) == std::string::npos) continue;
    text = fmt::format(
        "'{}' is not available: a script has `math`, `string` and `table`, and no "
        "files, clock, modules or metatables",
        name);
  }
  return Fault(text, line);
}

// Runs where an error is raised, while its line is still on the stack.
int note_error(lua_State* lua) {
  Budget& budget = Budget::of(lua);
  const bool is_text = lua_isstring(lua, 1) != 0;
  if (!budget.fault) {
    budget.fault =
        fault_of(is_text ? lua_tostring(lua, 1) : "it raised an error", running_line(lua));
  }
  return 1;
}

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
  static std::atomic<std::int64_t> printed = 0;
  const std::string_view text = luaL_checkstring(lua, 1);
  const std::int64_t line = printed++;
  if (line < kMostLinesPrinted) notify(text.substr(0, kLongestMessage));
  if (line == kMostLinesPrinted) notify("(No more of what scripts print is shown.)");
  return 0;
}

int host_tell_unset(lua_State* lua) {
  const std::string_view name = luaL_checkstring(lua, 1);
  if (std::ranges::count(kWithheld, name) > 0) return 0;
  notify_once(fmt::format(
      "Note: line {} of the Lua reads {}, which is not set, and gets nil; check its spelling.",
      running_line(lua), in_quotes(name)));
  return 0;
}

void push_host(lua_State* lua) {
  constexpr std::array<luaL_Reg, 5> kFunctions = {{{"stop", host_stop},
                                                   {"pcall", host_pcall},
                                                   {"print", host_print},
                                                   {"tell_unset", host_tell_unset},
                                                   {nullptr, nullptr}}};
  lua_newtable(lua);
  luaL_setfuncs(lua, kFunctions.data(), 0);
  lua_pushstring(lua, kUserSource);
  lua_setfield(lua, -2, "source");
}

void open_libraries(lua_State* lua) {
  constexpr std::array<luaL_Reg, 5> kLibraries = {{{LUA_GNAME, luaopen_base},
                                                   {LUA_TABLIBNAME, luaopen_table},
                                                   {LUA_STRLIBNAME, luaopen_string},
                                                   {LUA_MATHLIBNAME, luaopen_math},
                                                   {LUA_DBLIBNAME, luaopen_debug}}};
  for (const luaL_Reg& library : kLibraries) luaL_requiref(lua, library.name, library.func, 1);
  lua_settop(lua, 0);
}

std::string_view embedded_lua(std::string_view name) {
  return std::ranges::find(kLuaSources, name, [](const auto& file) { return file.first; })->second;
}

// Text only: crafted bytecode can escape any sandbox.
void push_chunk(lua_State* lua, std::string_view text, const char* name) {
  if (luaL_loadbufferx(lua, text.data(), text.size(), name, "t") != LUA_OK) lua_error(lua);
}

struct Attempted {
  const Sandbox::Work& work;
  std::exception_ptr thrown;
};

// Lua would swallow a C++ exception, so it is carried past. Lua's own errors are not of this type.
int do_work(lua_State* lua) {
  auto& attempted = *static_cast<Attempted*>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  try {
    attempted.work(lua);
  } catch (const std::exception&) {
    attempted.thrown = std::current_exception();
  }
  return 0;
}

}  // namespace

Sandbox::Sandbox(const std::string& text, const Globals& globals)
    : budget_(std::make_unique<Budget>()),
      state_(lua_newstate(Budget::allocate, budget_.get()), lua_close) {
  if (!state_) throw std::bad_alloc();
  *static_cast<void**>(lua_getextraspace(state_.get())) = nullptr;  // for the host functions' use
  run([&](lua_State* /*lua*/) { load(text, globals); });
}

Sandbox::~Sandbox() = default;

void Sandbox::load(const std::string& text, const Globals& globals) {
  lua_State* lua = state_.get();
  // The stack becomes purity.lua's call: that chunk, the host, the prelude's three results (of
  // which the world is the first), the user's chunk, and what is pinned.
  constexpr int kWorld = 3;
  open_libraries(lua);
  push_chunk(lua, embedded_lua("purity.lua"), "=sandbox");
  push_host(lua);
  push_chunk(lua, embedded_lua("prelude.lua"), "=sandbox");
  push_host(lua);
  lua_call(lua, 1, 3);

  for (const Value& global : globals.values.entries()) {
    push_value(lua, global);
    lua_setfield(lua, kWorld, global.key.c_str());
  }
  for (const auto& [name, call] : globals.functions) {
    lua_pushcfunction(lua, call);
    lua_setfield(lua, kWorld, name);
  }
  push_chunk(lua, text, kUserSource);
  lua_pushvalue(lua, kWorld);
  lua_setupvalue(lua, -2, 1);
  push_value(lua, globals.pinned);

  lua_call(lua, 6, 2);
  pure_call_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  globals_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Sandbox::run(const Work& work) {
  try {
    attempt(work, 0);
  } catch (Fault& fault) {
    if (fault.line != 0) throw;
    try {
      attempt(work, LUA_MASKLINE);
    } catch (const Fault&) {
      fault.line = budget_->last_line;
    }
    throw;
  }
}

void Sandbox::attempt(const Work& work, int hook_events) {
  lua_State* lua = state_.get();
  Attempted attempted{work};
  budget_->start_call(lua, hook_events);
  lua_settop(lua, 0);
  lua_pushcfunction(lua, note_error);
  lua_pushcfunction(lua, do_work);
  lua_pushlightuserdata(lua, &attempted);
  const int status = lua_pcall(lua, 1, 0, 1);
  if (attempted.thrown) std::rethrow_exception(attempted.thrown);
  if (status != LUA_OK) throw budget_->fault.value_or(Budget::out_of_memory());
}

void Sandbox::push_global(const char* name) {
  lua_State* lua = state_.get();
  lua_rawgeti(lua, LUA_REGISTRYINDEX, globals_);
  lua_pushstring(lua, name);
  lua_rawget(lua, -2);
  lua_remove(lua, -2);
}

void Sandbox::call(int arguments) {
  lua_State* lua = state_.get();
  lua_rawgeti(lua, LUA_REGISTRYINDEX, pure_call_);
  lua_insert(lua, -arguments - 2);
  lua_call(lua, arguments + 1, 1);
}

}  // namespace alea::lua
