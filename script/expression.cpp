#include "script/expression.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <cmath>
#include <utility>

#include "core/words.hpp"

namespace alea::lua {

Expression::Expression(Value given, std::string variable, std::string subject)
    : given_(std::move(given)), variable_(std::move(variable)), subject_(std::move(subject)) {
  sandbox();
}

Sandbox& Expression::sandbox() const {
  std::unique_ptr<Sandbox>& own = sandboxes_.local();
  if (own) return *own;
  try {
    own = std::make_unique<Sandbox>(fmt::format("function expression({}) return ({}\n) end",
                                                variable_, std::get<std::string>(given_.data)),
                                    Globals{});
  } catch (const Fault&) {
    throw error(
        fmt::format("is not a Lua expression; write one in {0}, such as \"2 * {0} ^ 0.5\" or "
                    "\"math.log(1 + {0})\"",
                    variable_));
  }
  return *own;
}

double Expression::operator()(double argument) const {
  Sandbox& own = sandbox();
  double result = 0;
  try {
    own.run([&](lua_State* lua) {
      own.push_global("expression");
      lua_pushnumber(lua, argument);
      own.call(1);
      if (lua_type(lua, -1) != LUA_TNUMBER)
        throw Fault(fmt::format("its type is {}", luaL_typename(lua, -1)), 1);
      result = lua_tonumber(lua, -1);
    });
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
