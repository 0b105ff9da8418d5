std = "lua54"

-- A user's script defines its functions as globals, and is given these.
local script = {
  allow_defined_top = true,
  read_globals = {
    "params", "roll", "roll_dice", "chance", "draw", "record", "track", "win", "lose", "finish",
  },
  globals = { "choose", "rules", "seats", "max_steps" },
  ignore = { "131" },
}
files["configs"] = script
files["games"] = script
files["games/custom/lua/annotations.lua"] = { ignore = { "212" } }
files["script/vm"] = script
files["script/matches.lua"] = script
-- The prelude replaces parts of the standard library.
files["script"] = { ignore = { "122" } }
