#include "testing/bare_lua.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <lua.hpp>

#include <memory>
#include <stdexcept>

namespace alea::testing {
namespace {

constexpr const char* kPlayer = R"(
local game, strategy, faces = ...
faces = load("return " .. faces)()
local player = setmetatable({}, { __index = _G })
load(strategy, "strategy", "t", player)()

local used, total, over, state, rolled = 0, 0, false, nil, {}
local function next_face()
  used = used + 1
  return assert(faces[used], "too few faces")
end
local function shown(die, face)
  rolled[#rolled + 1] = type(die) == "table" and die[face] or face
  return rolled[#rolled]
end
function roll(die) return shown(die, next_face()) end
function roll_dice(count, die)
  local hand = {}
  for i = 1, count do hand[i] = next_face() end
  table.sort(hand)
  for i = 1, count do hand[i] = shown(die, hand[i]) end
  return hand
end
function choose(seat, options) return player.choose(state or {}, options, seat, rolled) end
function record(_, amount) total = total + amount end
function finish() over = true end

assert(load(game, "game"))()
state = start()
while not over do
  rolled = {}
  state = step(state) or state
end
assert(used == #faces, "too many faces")
return total
)";

}  // namespace

std::int64_t recorded_in_bare_lua(const std::string& game, const std::string& strategy,
                                  const std::vector<int>& faces) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  luaL_loadstring(lua, kPlayer);
  for (const std::string& text : {game, strategy, fmt::format("{{{}}}", fmt::join(faces, ","))})
    lua_pushstring(lua, text.c_str());
  if (lua_pcall(lua, 3, 1, 0) != LUA_OK) throw std::runtime_error(lua_tostring(lua, -1));
  return lua_tointeger(lua, -1);
}

}  // namespace alea::testing
