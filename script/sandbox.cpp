#include "alea/model/lua/sandbox.hpp"

#include <fmt/format.h>
#include <lua.hpp>
#include <lua_sources.hpp>

#include <algorithm>
#include <array>
#include <exception>

#include "alea/model/lua/context.hpp"
#include "alea/model/lua/host.hpp"
#include "alea/model/lua/values.hpp"
#include "alea/model/numbers.hpp"
#include "alea/model/words.hpp"

namespace alea::lua {
namespace {

// In the order in which they are run. Each gets the host's functions and the modules before it.
constexpr std::array kModules = {"constants", "patterns", "prelude", "purity"};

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

Sandbox::Sandbox(const std::string& text, const Globals& globals, Kind kind)
    : context_(std::make_unique<Context>(
          Context{Heap(kind == Kind::rewindable ? Heap::Kind::rewindable : Heap::Kind::general)})),
      state_(lua_newstate(Context::allocate, context_.get()), lua_close) {
  if (!state_) throw std::bad_alloc();
  if (kind == Kind::rewindable) lua_gc(state_.get(), LUA_GCSTOP);
  const std::int64_t before = instructions_on_this_thread();
  run([&](lua_State* /*lua*/) { load(text, globals, kind); });
  instructions_on_this_thread() = before;
}

Sandbox::~Sandbox() = default;

void Sandbox::load(const std::string& text, const Globals& globals, Kind kind) {
  lua_State* lua = state_.get();
  enum Place : std::uint8_t { kHost = 1, kLoaded, kWorld };
  open_libraries(lua);
  push_host(lua);
  lua_newtable(lua);
  for (const char* name : kModules) {
    push_chunk(lua, embedded_lua(std::string(name) + ".lua"), "=sandbox");
    lua_pushvalue(lua, kHost);
    lua_pushvalue(lua, kLoaded);
    lua_call(lua, 2, 1);
    lua_setfield(lua, kLoaded, name);
  }
  lua_getfield(lua, kLoaded, "prelude");
  lua_getfield(lua, -1, "world");
  lua_replace(lua, kWorld);

  for (const Value& global : globals.values.entries()) {
    push_value(lua, global);
    lua_setfield(lua, kWorld, global.key.c_str());
  }
  for (const auto& [name, call] : globals.functions) {
    lua_pushcfunction(lua, call);
    lua_setfield(lua, kWorld, name);
  }

  lua_getfield(lua, kLoaded, "purity");
  push_chunk(lua, text, kUserSource);
  lua_pushvalue(lua, kWorld);
  lua_setupvalue(lua, -2, 1);
  push_value(lua, globals.pinned);
  lua_pushboolean(lua, int{kind != Kind::unbroken});
  lua_call(lua, 3, 2);
  guarded_call_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  globals_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_getfield(lua, kLoaded, "constants");
  context_->constants.close(lua);
}

void Sandbox::run(const Work& work) {
  try {
    attempt(work, 0);
  } catch (Fault& fault) {
    if (fault.line != 0) throw;
    try {
      attempt(work, LUA_MASKLINE);
    } catch (const Fault&) {
      fault.line = context_->budget.last_line;
    }
    throw;
  }
}

bool Sandbox::try_to_run(const Work& work) {
  try {
    attempt(work, 0);
    return true;
  } catch (const Fault&) {
    return false;
  }
}

void Sandbox::attempt(const Work& work, int hook_events) {
  lua_State* lua = state_.get();
  Attempted attempted{work};
  context_->start_call(lua, hook_events);
  lua_settop(lua, 0);
  lua_pushcfunction(lua, note_error);
  lua_pushcfunction(lua, do_work);
  lua_pushlightuserdata(lua, &attempted);
  const int status = lua_pcall(lua, 1, 0, 1);
  instructions_on_this_thread() += context_->budget.instructions;
  if (attempted.thrown) std::rethrow_exception(attempted.thrown);
  if (status != LUA_OK) throw context_->budget.fault.value_or(Budget::out_of_memory());
}

const std::vector<Warning>& Sandbox::warnings() const { return context_->warnings; }

std::vector<Warning> Sandbox::new_warnings() {
  constexpr std::size_t kMostGiven = 100;
  std::vector<Warning> fresh;
  for (const Warning& warning : warnings()) {
    if (given_.size() < kMostGiven && std::ranges::count(given_, warning) == 0)
      fresh.push_back(given_.emplace_back(warning));
  }
  return fresh;
}

void Sandbox::save() { context_->heap.save(); }
void Sandbox::rewind() { context_->heap.rewind(); }

void Sandbox::push_global(const char* name) {
  lua_State* lua = state_.get();
  lua_rawgeti(lua, LUA_REGISTRYINDEX, globals_);
  lua_pushstring(lua, name);
  lua_rawget(lua, -2);
  lua_remove(lua, -2);
}

void Sandbox::call(int arguments) {
  lua_State* lua = state_.get();
  lua_rawgeti(lua, LUA_REGISTRYINDEX, guarded_call_);
  lua_insert(lua, -arguments - 2);
  lua_call(lua, arguments + 1, 1);
}

lua_State* Sandbox::coroutine_for_call(int arguments) {
  lua_State* lua = state_.get();
  lua_State* coroutine = lua_newthread(lua);
  luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_rawgeti(coroutine, LUA_REGISTRYINDEX, guarded_call_);
  lua_xmove(lua, coroutine, arguments + 1);
  return coroutine;
}

}  // namespace alea::lua
