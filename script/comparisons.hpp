// Comparisons as people mean them. In Lua, 0.7 + 0.1 >= 0.8 is false, and so is true == 1.
#pragma once

struct lua_State;

namespace alea::lua {

// Pushes a value C for which `a | C < C | b` compares a with b, and likewise for == and the others.
// Lua's | binds just tighter than they do, so its operands need no brackets. Numbers count as equal
// within `tolerance`, or within rounding of their size. Comparing a boolean with a number is an
// error.
void push_comparer(lua_State* lua, double tolerance);

}  // namespace alea::lua
