// Looking into Lua's tables from C++.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

struct lua_State;

namespace alea::lua {

// A table that a script's top level made is an empty proxy. If one is on top of the stack, this
// replaces it with the table of its contents.
void unwrap_proxy(lua_State* lua);

// Whether the table's keys are 1, 2, 3, ... and nothing else.
bool top_is_a_list(lua_State* lua);

// Whether two values are equal in every way that Lua can tell: 1 is not 1.0, nor 0.0 -0.0.
bool are_identical(lua_State* lua, int a, int b);

// Most states fit, so that packing one allocates nothing.
class Scratch : public std::pmr::monotonic_buffer_resource {
 public:
  Scratch() : monotonic_buffer_resource(&room_, sizeof room_) {}

 private:
  std::array<std::byte, 4096> room_;
};

// A key on the stack, with its value just above it.
struct Entry {
  enum class Kind : std::uint8_t { flag, whole, real, text, constant, other };

  auto operator<=>(const Entry&) const = default;

  Kind kind;
  std::int64_t whole = 0;
  double real = 0;
  std::string_view text;
  int place = 0;
};

// Pushes the table's entries, but for those under 1..items. Keys of the kind `other` come last, and
// the order of the rest is the same in every sandbox.
void push_entries(lua_State* lua, int table, std::int64_t items, std::pmr::vector<Entry>& entries);

// Pushes a shallow copy, which has the same length even if it has holes.
void push_copy(lua_State* lua, int table);

// What `#` gives for a table with holes depends on how the table grew, which a copy cannot know.
// This makes the table on top of the stack warn when such a length is taken.
void watch_length(lua_State* lua);

}  // namespace alea::lua
