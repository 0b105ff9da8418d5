#include "script/sandbox_host.hpp"

#include <lua.hpp>

#include <algorithm>

#include "core/context.hpp"
#include "script/host_state.hpp"
#include "script/immediates.hpp"

namespace alea::lua {
namespace {

void push_scalar(lua_State* lua, vm::TValue value) {
  if (value.tag == vm::kString) {
    lua_pushlstring(lua, vm::string_of(value)->text, vm::string_of(value)->size);
  } else if (value.tag == vm::kInteger) {
    lua_pushinteger(lua, value.bits);
  } else if (value.tag == vm::kFloat) {
    lua_pushnumber(lua, vm::float_of(value));
  } else {
    value.tag == vm::kNil ? lua_pushnil(lua) : lua_pushboolean(lua, int{value.tag == vm::kTrue});
  }
}

vm::TValue scalar_at(lua_State* lua, int place, vm::Machine& machine) {
  if (const auto immediate = immediate_at(lua, place)) return *immediate;
  if (lua_type(lua, place) != LUA_TSTRING) throw Fault("it is no scalar");
  return machine.make_string({lua_tostring(lua, place), lua_rawlen(lua, place)});
}

}  // namespace

bool SandboxHost::call_library(vm::Machine& machine, std::string_view name,
                               std::span<const vm::TValue> arguments,
                               std::vector<vm::TValue>& results) {
  const auto is_scalar = [](vm::TValue value) {
    return value.tag != vm::kTable && vm::is_plain_data(value);
  };
  if (name.empty() || !std::ranges::all_of(arguments, is_scalar)) return false;
  if (!sandbox_) sandbox_.emplace(std::string(embedded_lua("matches.lua")), Globals());

  const std::int64_t before = instructions_on_this_thread();
  const bool is_done = sandbox_->try_to_run([&](lua_State* lua) {
    const std::size_t dot = name.find('.');
    sandbox_->push_global(std::string(name.substr(0, dot)).c_str());
    if (dot != std::string_view::npos)
      lua_getfield(lua, 1, std::string(name.substr(dot + 1)).c_str());
    const int first = lua_gettop(lua);
    luaL_checkstack(lua, static_cast<int>(arguments.size()), nullptr);
    for (const vm::TValue argument : arguments) push_scalar(lua, argument);
    lua_call(lua, static_cast<int>(arguments.size()), LUA_MULTRET);
    for (int place = first; place <= lua_gettop(lua); ++place)
      results.push_back(scalar_at(lua, place, machine));
  });
  // Work in C runs no instructions, and grows with the text.
  std::int64_t letters = 0;
  for (const vm::TValue argument : arguments)
    letters += argument.tag == vm::kString ? vm::string_of(argument)->size : 0;
  machine.burn(letters + std::exchange(instructions_on_this_thread(), before) - before);
  throw_if_stopped();
  return is_done;
}

bool SandboxHost::has_printed_enough() {
  has_printed_enough_ = has_printed_enough_ || is_printing_over();
  return has_printed_enough_;
}

}  // namespace alea::lua
