#include "script/foreign.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>

#include "core/context.hpp"
#include "script/mixing.hpp"
#include "script/values.hpp"

namespace alea::lua {
namespace {

constexpr const char* kForeignCall = "alea_call_foreign";

void push_foreign_answer(lua_State* lua, Draws& /*draws*/) {
  const Context* context = Context::current();
  if (context == nullptr || !context->foreign_function) refuse_lost_function();
  const auto number = static_cast<int>(lua_tointeger(lua, 1));
  Value::List arguments(std::max(lua_gettop(lua) - 1, 0));
  for (std::size_t i = arguments.size(); i-- > 0; lua_pop(lua, 1))
    arguments[i] = top_for_a_script(lua);
  // An empty table is taken for a list, but the state is never one.
  if (!arguments.empty() && arguments[0].as<Value::List>() != nullptr &&
      arguments[0].as<Value::List>()->empty())
    arguments[0] = Value();
  const std::optional<Value> answer = context->foreign_function(number, arguments);
  answer ? push_value(lua, *answer) : lua_pushnil(lua);
}

}  // namespace

// A script that may use `pairs` is shown every field.
std::string foreign_script(std::span<const ForeignFunction> functions, const Names& fields) {
  std::string text = "-- A Python function plays here. It may read any field, as with pairs.\n";
  text += "local function reads(s) return { ";
  for (const std::string& field : fields) {
    if (words_in(field) == Names{field}) text += fmt::format("s['{}'], ", field);
  }
  text += "} end\n";
  for (const auto& [name, number, arguments] : functions) {
    Names parameters = {"s", "options", "seat", "rolled", "chosen"};
    parameters.resize(name == "choose" ? std::clamp<std::size_t>(arguments, 1, parameters.size())
                                       : 1);
    text += fmt::format("function {0}({1}) return {2}({3}, {1}) end\n", name, join(parameters),
                        kForeignCall, number);
  }
  return text;
}

void refuse_lost_function() {
  throw Fault("this strategy was a Python function; give it to alea again from Python");
}

bool is_foreign(const Source& source) { return source.needs(kForeignCall); }

HostFunction foreign_call() {
  return {kForeignCall,
          [](lua_State* lua) { return call_for_a_strategy(lua, push_foreign_answer); }};
}

}  // namespace alea::lua
