#include "script/sandbox.hpp"

#include <fmt/format.h>
#include <lua.hpp>
#include <lua_sources.hpp>

#include <algorithm>
#include <array>
#include <exception>

#include "core/context.hpp"
#include "core/numbers.hpp"
#include "core/words.hpp"
#include "script/host_state.hpp"
#include "script/values.hpp"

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

// Text only: crafted bytecode can escape any sandbox.
void push_chunk(lua_State* lua, std::string_view text, const char* name) {
  if (luaL_loadbufferx(lua, text.data(), text.size(), name, "t") != LUA_OK) lua_error(lua);
}

void push_field_of(lua_State* lua, int reference, const char* name) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
  lua_pushstring(lua, name);
  lua_rawget(lua, -2);
  lua_remove(lua, -2);
}

struct ProtectedCall {
  const Sandbox::Work& work;
  std::exception_ptr thrown;
};

// Lua would swallow a C++ exception, so it is stored and rethrown after lua_pcall. Lua's own errors
// are not std::exceptions, and pass through.
int do_work(lua_State* lua) {
  auto& protected_call = *static_cast<ProtectedCall*>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  try {
    protected_call.work(lua);
  } catch (const std::exception&) {
    protected_call.thrown = std::current_exception();
  }
  return 0;
}

}  // namespace

std::string_view embedded_lua(std::string_view name) {
  return std::ranges::find(kLuaSources, name, [](const auto& file) { return file.first; })->second;
}

Sandbox::Sandbox(const std::string& text, const Globals& globals, Kind kind)
    : host_(std::make_unique<HostState>(HostState{
          Heap(kind == Kind::rewindable ? Heap::Kind::rewindable : Heap::Kind::general)})),
      state_(lua_newstate(HostState::allocate, host_.get()), lua_close) {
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
  lua_pushvalue(lua, -1);
  prelude_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_getfield(lua, -1, "world");
  lua_replace(lua, kWorld);

  for (const Value& global : globals.values.entries()) {
    push_value(lua, global);
    lua_setfield(lua, kWorld, global.key.c_str());
  }
  for (const auto& [name, call] : globals.functions) {
    lua_pushcfunction(lua, call);
    lua_setfield(lua, kWorld, name);
    push_library_names();
    lua_pushcfunction(lua, call);
    lua_pushstring(lua, name);
    lua_rawset(lua, -3);
  }
  host_->set_names(globals.names);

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
  host_->constants.close(lua);
}

void Sandbox::run(const Work& work) {
  try {
    attempt(work, 0);
  } catch (Fault& fault) {
    if (fault.line != 0) throw;
    try {
      attempt(work, LUA_MASKLINE);
    } catch (const Fault&) {
      fault.line = host_->budget.last_line;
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
  ProtectedCall protected_call{work};
  host_->start_call(lua, hook_events);
  lua_settop(lua, 0);
  lua_pushcfunction(lua, note_error);
  lua_pushcfunction(lua, do_work);
  lua_pushlightuserdata(lua, &protected_call);
  const int status = lua_pcall(lua, 1, 0, 1);
  instructions_on_this_thread() += host_->budget.instructions;
  if (protected_call.thrown) std::rethrow_exception(protected_call.thrown);
  if (status != LUA_OK) throw_if_stopped();
  if (status != LUA_OK) throw host_->budget.fault.value_or(Budget::out_of_memory());
}

const std::vector<Warning>& Sandbox::warnings() const { return host_->warnings; }

std::vector<Warning> Sandbox::new_warnings() {
  constexpr std::size_t kMostGiven = 100;
  std::vector<Warning> fresh;
  for (const Warning& warning : warnings()) {
    if (given_.size() < kMostGiven && std::ranges::count(given_, warning) == 0)
      fresh.push_back(given_.emplace_back(warning));
  }
  return fresh;
}

void Sandbox::save() { host_->heap.save(); }
void Sandbox::rewind() { host_->heap.rewind(); }

void Sandbox::push_global(const char* name) { push_field_of(state_.get(), globals_, name); }

void Sandbox::push_environment() { push_field_of(state_.get(), prelude_, "world"); }
void Sandbox::push_globals() { lua_rawgeti(state_.get(), LUA_REGISTRYINDEX, globals_); }
void Sandbox::push_library_names() { push_field_of(state_.get(), prelude_, "library"); }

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

std::string Warning::text() const {
  switch (kind) {
    case Kind::unset_global:
      return fmt::format(
          "reads the global {}, which is not set, and gets nil; check its spelling. A global that "
          "a function sets is gone when that call ends, and only what a game keeps in s lasts",
          in_quotes(name));
    case Kind::unset_rule:
      return fmt::format("reads {}, which is not set, and gets nil; check its spelling",
                         in_quotes("rules." + name));
    case Kind::length_with_holes:
      return "takes the length of a list that has a nil before its last item, and Lua may give "
             "any of several lengths for that; take items out with table.remove, or mark a gap "
             "with false";
    case Kind::changed_constant:
      return "changes a table that the top of the file made and the state holds. As in Lua, all "
             "that refer to it see the change until the game ends; where each should have its own, "
             "make the table in a function";
    case Kind::table_as_text:
      break;
  }
  return "turns a table into text, which is \"table\" for all of them; to tell tables apart, "
         "compare them with == or give each a name";
}

}  // namespace alea::lua
