#include "script/mixing.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <array>

#include "script/chance_arguments.hpp"
#include "script/host_state.hpp"
#include "script/tables.hpp"

namespace alea::lua {
namespace {

// Lua would swallow a C++ exception, so each becomes an error that no pcall catches.
template <void (*push)(lua_State*, Draws&)>
int with_draws(lua_State* lua) {
  return call_for_a_strategy(lua, push);
}

void push_roll(lua_State* lua, Draws& draws) {
  const bool has_one = lua_gettop(lua) == 1;
  if (has_one && is_notation(lua, 1)) {
    const WeightedRoll& roll = roll_in(lua, 1);
    return lua_pushinteger(lua, roll.totals[draws.pick(roll.weights)]);
  }
  if (has_one && has_weights(lua, 1)) {
    std::vector<double> weights;
    push_keys(lua, 1, kWeightsUsage, weights);
    lua_rawgeti(lua, -1, draws.pick(weights_of_table(weights)) + 1);
    return;
  }
  const bool is_a_list = lua_istable(lua, 1);
  const lua_Integer sides = is_a_list ? luaL_len(lua, 1) : lua_tointeger(lua, 1);
  if (!has_one || sides < 1 || sides > kMostRolledSides) {
    throw Fault(
        fmt::format("roll() takes one die of 1 to {} sides; write the call as roll(6), "
                    "roll(options) or roll{{ red = 18, other = 19 }}",
                    with_commas(kMostRolledSides)));
  }
  lua_pushinteger(lua, draws.roll(static_cast<int>(sides)) + 1);
  if (is_a_list) lua_gettable(lua, 1);
}

void push_chance(lua_State* lua, Draws& draws) {
  lua_pushboolean(lua, int{draws.pick(chance_in(lua)) == 0});
}

vm::TValue mixing_roll(const vm::Arguments& in) {
  in.require(in.count == 1);
  Draws& draws = *in.machine.draws;
  if (in[0].tag == vm::kString) {
    const WeightedRoll& roll = roll_in(in);
    return vm::integer(roll.totals[draws.pick(roll.weights)]);
  }
  if (has_weights(in[0])) {
    thread_local std::vector<double> numbers;
    const std::span<const vm::TValue> keys = keys_in(in, numbers);
    return vm::load(&keys[on_machine(in, [&] { return draws.pick(weights_of_table(numbers)); })]);
  }
  const bool is_a_list = in[0].tag == vm::kTable;
  const std::int64_t sides = is_a_list ? in.table(0).length : in.whole(0);
  in.require(sides >= 1 && sides <= kMostRolledSides);
  const int side = draws.roll(static_cast<int>(sides));
  return is_a_list ? vm::load(&in.table(0).items[side]) : vm::integer(side + 1);
}

vm::TValue mixing_chance(const vm::Arguments& in) {
  return vm::boolean(in.machine.draws->pick(chance_in(in)) == 0);
}

}  // namespace

int call_for_a_strategy(lua_State* lua, void (*push)(lua_State*, Draws&)) {
  auto* const draws = static_cast<Draws*>(HostState::of(lua).host);
  std::string why = "a strategy may call roll() and chance() only inside its functions";
  try {
    if (draws != nullptr) {
      push(lua, *draws);
      return 1;
    }
  } catch (const Fault& fault) {
    why = fault.what();
  } catch (const std::exception&) {
    draws->thrown = std::current_exception();
  }
  return Budget::of(lua).stop(lua, Fault(why));
}

std::vector<HostFunction> mixing_functions(const Source& source) {
  std::vector<HostFunction> functions = {{"roll", with_draws<push_roll>},
                                         {"chance", with_draws<push_chance>}};
  std::erase_if(functions, [&](const HostFunction& each) { return !source.needs(each.name); });
  return functions;
}

std::span<const vm::Native> mixing_natives() {
  static constexpr auto kNatives = std::to_array<vm::Native>(
      {{"roll", vm::entry_of<mixing_roll>, 1}, {"chance", vm::entry_of<mixing_chance>, 1}});
  return kNatives;
}

}  // namespace alea::lua
