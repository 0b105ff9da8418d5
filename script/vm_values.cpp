#include "script/vm_values.hpp"

#include <lua.hpp>

#include <unordered_map>

#include "script/tables.hpp"
#include "script/values.hpp"

namespace alea::lua {
namespace {

// The sandbox allows ten times as many.
constexpr int kMostAnswerParts = 100;

template <class T>
T& holding(Value& plain) {
  T* held = std::get_if<T>(&plain.data);
  return held != nullptr ? *held : plain.data.emplace<T>();
}

void read_parts(vm::Machine& machine, vm::TValue value, Value& plain, int& parts) {
  if (++parts > kMostAnswerParts) vm::fail(&machine, vm::kUnsupported);
  if (value.tag == vm::kFalse || value.tag == vm::kTrue) {
    holding<bool>(plain) = value.tag == vm::kTrue;
  } else if (value.tag == vm::kInteger) {
    holding<std::int64_t>(plain) = value.bits;
  } else if (value.tag == vm::kFloat) {
    holding<double>(plain) = vm::float_of(value);
  } else if (value.tag == vm::kString) {
    holding<std::string>(plain) = vm::text_of(value);
  } else {
    const vm::Table& table = *vm::table_of(vm::op_check_table(&machine, value));
    const bool is_lazy = table.rest != nullptr && table.owner != machine.owner && table.length == 0;
    if (is_lazy || !vm::is_a_list(table)) vm::fail(&machine, vm::kUnsupported);
    auto& items = holding<Value::List>(plain);
    items.resize(std::min<std::size_t>(table.length, kMostAnswerParts));
    for (std::size_t i = 0; i < items.size(); ++i)
      read_parts(machine, table.items[i], items[i], parts);
  }
}

class SandboxCopier {
 public:
  SandboxCopier(lua_State* lua, vm::Machine& machine) : lua_(lua), machine_(machine) {}

  vm::TValue at(int place, int depth) {
    if (lua_isinteger(lua_, place) != 0) return vm::integer(lua_tointeger(lua_, place));
    switch (lua_type(lua_, place)) {
      case LUA_TNUMBER:
        return vm::floating(lua_tonumber(lua_, place));
      case LUA_TSTRING:
        return machine_.make_string({lua_tostring(lua_, place), lua_rawlen(lua_, place)});
      case LUA_TTABLE:
        return table(place, depth);
      default:
        return vm::boolean(lua_isboolean(lua_, place) && lua_toboolean(lua_, place) != 0);
    }
  }

 private:
  struct Copy {
    vm::TValue table;
    int depth;  // to which it has been filled
  };

  vm::TValue table(int place, int depth) {
    auto [known, is_new] = copies_.try_emplace(lua_topointer(lua_, place));
    if (is_new) known->second = {vm::new_table(machine_), 0};
    const vm::TValue copy = known->second.table;
    if (known->second.depth >= depth) return copy;
    known->second.depth = depth;

    const int top = lua_gettop(lua_);
    luaL_checkstack(lua_, 4, nullptr);
    lua_pushvalue(lua_, place);
    unwrap_proxy(lua_);
    for (lua_pushnil(lua_); lua_next(lua_, top + 1) != 0; lua_pop(lua_, 1)) {
      if (lua_isinteger(lua_, top + 2) == 0 && lua_type(lua_, top + 2) != LUA_TSTRING) continue;
      const vm::TValue value = at(top + 3, depth - 1);
      vm::raw_set(machine_, *vm::table_of(copy), at(top + 2, 0), value);
    }
    lua_settop(lua_, top);
    return copy;
  }

  lua_State* lua_;
  vm::Machine& machine_;
  std::unordered_map<const void*, Copy> copies_;
};

}  // namespace

vm::TValue top_to_machine(lua_State* lua, vm::Machine& machine, int depth) {
  return SandboxCopier(lua, machine).at(lua_gettop(lua), depth);
}

vm::TValue to_machine(vm::Machine& machine, const Value& value) {
  if (const auto* flag = value.as<bool>()) return vm::boolean(*flag);
  if (const auto* whole = value.as<std::int64_t>()) return vm::integer(*whole);
  if (const auto* real = value.as<double>()) return vm::floating(*real);
  if (const auto* text = value.as<std::string>()) return machine.make_string(*text);
  const vm::TValue table = vm::new_table(machine);
  if (const auto* items = value.as<Value::List>()) {
    for (const Value& item : *items) vm::op_append(&machine, table, to_machine(machine, item));
    return table;
  }
  for (const Value& entry : value.entries()) {
    const auto index = index_in_key(entry.key);
    const vm::TValue key = index ? vm::integer(*index) : machine.make_string(entry.key);
    vm::op_set(&machine, table, key, to_machine(machine, entry));
  }
  return table;
}

void from_machine(vm::Machine& machine, vm::TValue value, Value& plain) {
  int parts = 0;
  read_parts(machine, value, plain, parts);
}

}  // namespace alea::lua
