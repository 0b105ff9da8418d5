// Serialises Lua values. Unpacking restores all that a script can observe, including which numbers
// are floats and which references share a table. Only the length of a list with holes is lost.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

struct lua_State;

namespace alea::lua {

enum class Packing : std::uint8_t {
  // For a sandbox of the same script. The bytes are equal for equal states, and include any changes
  // to the top level's tables. What is not plain data, or is too large, is refused with a Fault.
  state,
  // For any sandbox: the top level's tables are copied like the rest, and a function becomes text.
  copy,
  // A state as version 0.1 saw it: 2.0 is 2, and each mention of a top-level table is a copy.
  legacy,
};

// Pops the value on top of the stack, and puts its bytes in `bytes`.
void pack(lua_State* lua, Packing packing, std::string& bytes);

// Pushes what was packed, or nil for no bytes. The changes that an earlier state made to
// the top level's tables are undone.
void push_packed(lua_State* lua, std::string_view bytes);

// Pushes a state as a strategy sees it: without entries whose keys only a constant leads to.
void push_as_seen(lua_State* lua, std::string_view state);

}  // namespace alea::lua
