#include "script/expression.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <array>
#include <cmath>
#include <utility>

#include "core/words.hpp"
#include "script/comparisons.hpp"

namespace alea::lua {

Function::Function(const std::string& expression, const std::string& parameters, Value globals)
    : text_(fmt::format("function expression({}) return ({}\n) end", parameters, expression)),
      globals_{.values = std::move(globals)} {
  sandbox();
}

Sandbox& Function::sandbox() const {
  std::unique_ptr<Sandbox>& own = sandboxes_.local();
  if (!own) own = std::make_unique<Sandbox>(text_, globals_);
  return *own;
}

Function::Scalar Function::operator()(std::span<const Scalar> arguments) const {
  Sandbox& own = sandbox();
  Scalar result;
  own.run([&](lua_State* lua) {
    luaL_checkstack(lua, static_cast<int>(arguments.size()) + LUA_MINSTACK, nullptr);
    own.push_global("expression");
    for (const Scalar& argument : arguments) {
      if (const auto* number = std::get_if<double>(&argument)) {
        lua_pushnumber(lua, *number);
      } else if (const auto* flag = std::get_if<bool>(&argument)) {
        lua_pushboolean(lua, static_cast<int>(*flag));
      } else if (const auto* comparer = std::get_if<Comparer>(&argument)) {
        push_comparer(lua, comparer->tolerance);
      } else {
        lua_pushnil(lua);
      }
    }
    own.call(static_cast<int>(arguments.size()));
    if (lua_isboolean(lua, -1)) {
      result = lua_toboolean(lua, -1) != 0;
    } else if (lua_type(lua, -1) == LUA_TNUMBER) {
      result = lua_tonumber(lua, -1);
    } else {
      throw Fault(fmt::format("its type is {}", luaL_typename(lua, -1)), 1);
    }
  });
  return result;
}

Expression::Expression(Value given, std::string variable, std::string subject)
    : given_(std::move(given)), variable_(std::move(variable)), subject_(std::move(subject)) {
  try {
    function_ = std::make_unique<Function>(std::get<std::string>(given_.data), variable_);
  } catch (const Fault&) {
    throw error(
        fmt::format("is not a Lua expression; write one in {0}, such as \"2 * {0} ^ 0.5\" or "
                    "\"math.log(1 + {0})\"",
                    variable_));
  }
}

double Expression::operator()(double argument) const {
  double result = 0;
  try {
    const Function::Scalar value = (*function_)(std::array{Function::Scalar(argument)});
    if (!std::holds_alternative<double>(value)) throw Fault("its type is boolean");
    result = std::get<double>(value);
  } catch (const Fault& fault) {
    throw error(fmt::format(
        "gives no number at {0} = {1:g}: {2}. Its only variable is {0}, and functions are written "
        "as in math.sqrt({0})",
        variable_, argument, fault.what()));
  }
  if (std::isfinite(result)) return result;
  throw error(fmt::format("is {} at {} = {:g}; give one that has a value there",
                          std::isnan(result) ? "not defined" : "infinite", variable_, argument));
}

InputError Expression::error(const std::string& what) const {
  return {given_.place,
          fmt::format("{}, {}, {}", subject_, in_quotes(std::get<std::string>(given_.data)), what)};
}

}  // namespace alea::lua
