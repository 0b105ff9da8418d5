// Reads the arguments of roll(), chance() and draw(), in the sandbox and on the machine. The
// sandbox throws Fault where the machine gives up.
#pragma once

#include <span>
#include <vector>

#include "script/chance.hpp"
#include "script/sandbox.hpp"
#include "script/vm/library.hpp"

struct lua_State;

namespace alea::lua {

// Text that is a whole number has always been a number of sides.
bool is_notation(lua_State* lua, int place);
const WeightedRoll& roll_in(lua_State* lua, int place);
const WeightedRoll& roll_in(const vm::Arguments& in);

const Weights& chance_in(lua_State* lua);
const Weights& chance_in(const vm::Arguments& in);

// Whether the argument is a table, but not a plain list.
bool has_weights(lua_State* lua, int place);
inline bool has_weights(vm::TValue value) {
  return value.tag == vm::kTable && !vm::is_a_list(*vm::table_of(value));
}

// The keys of a table of numbers, in the order of `pairs`. The sandbox pushes them as a list.
void push_keys(lua_State* lua, int place, const char* usage, std::vector<double>& numbers);
std::span<const vm::TValue> keys_in(const vm::Arguments& in, std::vector<double>& numbers);

inline constexpr const char* kWeightsUsage =
    R"(give weights as in roll{ red = 18, other = 19 }, or faces as a plain list with no nil in it)";

// Gives up in place of a Fault.
decltype(auto) on_machine(const vm::Arguments& in, const auto& work) {
  try {
    return work();
  } catch (const Fault&) {
    vm::fail(&in.machine, vm::kUnsupported);
  }
}

}  // namespace alea::lua
