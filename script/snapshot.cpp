#include "script/snapshot.hpp"

#include <lua.hpp>

#include <algorithm>
#include <unordered_map>

#include "script/host_state.hpp"
#include "script/immediates.hpp"
#include "script/tables.hpp"
#include "script/vm/library.hpp"

namespace alea::lua {
namespace {

constexpr std::size_t kMostBytecode = std::size_t{4} << 20U;

// Tables and functions are numbered as they are met, and wait in a list to be read in turn.
class Snapshot {
 public:
  Snapshot(Sandbox& sandbox, lua_State* lua, std::span<const vm::Native> natives)
      : sandbox_(sandbox), lua_(lua), natives_(natives) {}

  vm::Program take() {
    // The sandbox may have played a step that changed a constant.
    HostState::of(lua_).constants.reset(lua_);
    lua_newtable(lua_);
    sandbox_.push_library_names();
    sandbox_.push_environment();
    pop_value();
    lua_pushliteral(lua_, "");
    luaL_getmetafield(lua_, -1, "__index");
    program_.string_methods = static_cast<int>(pop_value().bits);
    for (std::size_t done = 0; done < met_.size(); ++done) {
      lua_settop(lua_, kLibraryNames);
      lua_rawgeti(lua_, kWaiting, static_cast<lua_Integer>(done) + 1);
      const vm::TValue next = met_[done];
      next.tag == vm::kTable ? read_table(next.bits) : read_function(program_.functions[next.bits]);
    }
    program_.tables[0].role = Role::globals;
    return std::move(program_);
  }

 private:
  using Role = vm::Program::TableData::Role;
  enum Place : std::uint8_t { kWaiting = 1, kLibraryNames, kBeingRead };

  vm::TValue value_at(int place) {
    if (const auto immediate = immediate_at(lua_, place)) return *immediate;
    if (lua_type(lua_, place) != LUA_TSTRING) return object_at(place);
    return program_.string({lua_tostring(lua_, place), lua_rawlen(lua_, place)});
  }

  vm::TValue object_at(int place) {
    const auto [found, is_new] = known_.try_emplace(lua_topointer(lua_, place));
    if (!is_new) return found->second;
    if (lua_istable(lua_, place)) {
      found->second = vm::tagged(std::ssize(program_.tables), vm::kTable);
      program_.tables.emplace_back();
    } else {
      found->second = vm::tagged(std::ssize(program_.functions), vm::kFunction);
      program_.functions.emplace_back();
    }
    met_.push_back(found->second);
    lua_pushvalue(lua_, place);
    lua_rawseti(lua_, kWaiting, std::ssize(met_));
    return found->second;
  }

  vm::TValue pop_value() {
    const vm::TValue value = value_at(lua_gettop(lua_));
    lua_pop(lua_, 1);
    return value;
  }

  void read_table(std::int64_t index) {
    vm::Program::TableData table;
    table.number = HostState::of(lua_).constants.number_of(lua_topointer(lua_, -1)).value_or(0);
    if (index == 0) {
      lua_pop(lua_, 1);
      sandbox_.push_globals();
    } else {
      unwrap_proxy(lua_);
    }
    // Of the constants, only a game's rules have a metatable behind their proxy.
    if (luaL_getmetafield(lua_, kBeingRead, "__index") != LUA_TNIL) table.role = Role::rules;
    lua_Integer items = 0;
    for (; lua_rawgeti(lua_, kBeingRead, items + 1) != LUA_TNIL; ++items)
      table.entries.emplace_back(vm::integer(items + 1), pop_value());
    std::pmr::vector<Entry> others;
    push_entries(lua_, kBeingRead, items, others);
    for (const Entry& other : others) {
      const vm::TValue key = value_at(other.place);
      table.entries.emplace_back(key, value_at(other.place + 1));
    }
    program_.tables[index] = std::move(table);
  }

  void read_function(vm::Program::FunctionData& function) {
    lua_pushvalue(lua_, kBeingRead);
    if (lua_rawget(lua_, kLibraryNames) != LUA_TNIL || lua_iscfunction(lua_, kBeingRead) != 0) {
      function.name = luaL_optstring(lua_, -1, "");
      const auto own = std::ranges::find(natives_, function.name, &vm::Native::name);
      function.native = own != natives_.end() ? *own : vm::find_native(function.name);
      return;
    }
    lua_settop(lua_, kBeingRead);
    std::string dump;
    const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* to) {
      static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
      return 0;
    };
    lua_dump(lua_, append, &dump, 0);
    function.prototype = vm::read_bytecode(dump);
    bytecode_ += dump.size();
    if (!function.prototype || bytecode_ > kMostBytecode) throw Fault("it cannot be translated");
    for (int i = 1; lua_getupvalue(lua_, kBeingRead, i) != nullptr; ++i)
      function.upvalues.push_back(pop_value());
  }

  Sandbox& sandbox_;
  lua_State* lua_;
  std::span<const vm::Native> natives_;
  vm::Program program_;
  std::unordered_map<const void*, vm::TValue> known_;
  std::vector<vm::TValue> met_;
  std::size_t bytecode_ = 0;
};

}  // namespace

std::shared_ptr<const vm::Program> program_in(Sandbox& sandbox,
                                              std::span<const vm::Native> natives) {
  const auto program = std::make_shared<vm::Program>();
  const bool is_read = sandbox.try_to_run(
      [&](lua_State* lua) { *program = Snapshot(sandbox, lua, natives).take(); });
  return is_read && vm::lower(*program) ? program : nullptr;
}

}  // namespace alea::lua
