#include "script/comparisons.hpp"

#include <lua.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace alea::lua {
namespace {

constexpr const char* kOperandType = "comparison";

// The comparer, or else one side of a comparison, whose value is its user value.
struct Operand {
  double tolerance;
  bool has_value;
};

Operand* operand_at(lua_State* lua, int place) {
  return static_cast<Operand*>(luaL_testudata(lua, place, kOperandType));
}

void push_operand(lua_State* lua, Operand operand) {
  *static_cast<Operand*>(lua_newuserdatauv(lua, sizeof operand, 1)) = operand;
  luaL_setmetatable(lua, kOperandType);
}

int wrap_operand(lua_State* lua) {
  const int value = operand_at(lua, 1) != nullptr ? 2 : 1;
  const Operand comparer = *operand_at(lua, 3 - value);
  if (comparer.has_value || operand_at(lua, value) != nullptr)
    return luaL_error(lua, "Lua cannot chain comparisons; write 1 < x and x < 5");
  push_operand(lua, {comparer.tolerance, true});
  lua_pushvalue(lua, value);
  lua_setiuservalue(lua, -2, 1);
  return 1;
}

bool are_close(double a, double b, double tolerance) {
  constexpr double kRounding = 1e-13;
  if (a == std::floor(a) && b == std::floor(b)) return a == b;
  return std::isfinite(a - b) &&
         std::abs(a - b) <= tolerance + (kRounding * std::max(std::abs(a), std::abs(b)));
}

template <int kRelation>
int compare_operands(lua_State* lua) {
  const double tolerance = operand_at(lua, 1)->tolerance;
  const int left = lua_getiuservalue(lua, 1, 1);
  const int right = lua_getiuservalue(lua, 2, 1);
  if ((left == LUA_TBOOLEAN && right == LUA_TNUMBER) ||
      (left == LUA_TNUMBER && right == LUA_TBOOLEAN))
    return luaL_error(lua,
                      "it compares true or false with a number; write a chance by itself, as in "
                      "`win` or `not win`");
  const bool are_equal = left == LUA_TNUMBER && right == LUA_TNUMBER &&
                         are_close(lua_tonumber(lua, -2), lua_tonumber(lua, -1), tolerance);
  lua_pushboolean(lua,
                  are_equal ? int{kRelation != LUA_OPLT} : lua_compare(lua, -2, -1, kRelation));
  return 1;
}

}  // namespace

void push_comparer(lua_State* lua, double tolerance) {
  static constexpr std::array<luaL_Reg, 5> kMethods = {{{"__bor", wrap_operand},
                                                        {"__eq", compare_operands<LUA_OPEQ>},
                                                        {"__lt", compare_operands<LUA_OPLT>},
                                                        {"__le", compare_operands<LUA_OPLE>},
                                                        {nullptr, nullptr}}};
  if (luaL_newmetatable(lua, kOperandType) != 0) luaL_setfuncs(lua, kMethods.data(), 0);
  lua_pop(lua, 1);
  push_operand(lua, {tolerance, false});
}

}  // namespace alea::lua
