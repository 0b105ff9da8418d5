std = "lua54"

-- A user's script defines its functions as globals, and is given `params`.
files["configs"] = { allow_defined_top = true, read_globals = { "params" }, ignore = { "131" } }
-- The prelude replaces parts of the standard library.
files["model/lua"] = { ignore = { "122" } }
