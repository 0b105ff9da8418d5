-- Runs a script's top level and makes it pure: what that built can be read but not changed, and a
-- global that a call creates is gone when the call ends.

local host, modules = ...
local stop, constants, world, library = host.stop, modules.constants, modules.prelude.world, modules.prelude.library
local get_upvalue = debug.getupvalue

local is_a_game, cure
local watched = {} -- the top-level locals that the script's functions can reach
local seen = {}
local is_loading = true

local function refuse_change()
  if is_loading then stop("it changes a table that the config sets; give its defaults all at once") end
  stop("it changes a table that was made outside the function" .. cure)
end

local function add_upvalues(f, waiting)
  local info = debug.getinfo(f, "Su")
  if library[f] or (info.what == "C" and info.nups == 0) then return end
  if info.source ~= host.source then stop("it keeps an iterator outside the function" .. cure) end
  for index = 1, info.nups do
    local id, name, value = debug.upvalueid(f, index), get_upvalue(f, index)
    if not seen[id] then
      seen[id] = true
      watched[#watched + 1] = { f = f, index = index, name = name, value = value, line = info.linedefined }
      waiting[#waiting + 1] = value
    end
  end
end

-- Lists every table that can be reached from `root` among the constants.
local function add_constants(root, freezes)
  local waiting = { root }
  while #waiting > 0 do
    local value = table.remove(waiting)
    local kind = type(value)
    if kind == "function" and not seen[value] then
      seen[value] = true
      add_upvalues(value, waiting)
    elseif kind == "table" and not seen[value] then
      seen[value] = true
      for key, item in next, value do
        if type(key) == "table" or type(key) == "function" then waiting[#waiting + 1] = key end
        if type(item) == "table" or type(item) == "function" then waiting[#waiting + 1] = item end
      end
      constants.list[#constants.list + 1] = value
      if freezes then constants.freeze(value, refuse_change) end
    end
  end
end

-- When a game is first read, nothing is pinned yet. The rest of its top level then sees the
-- defaults of what it declares, as it will see a config's values later.
local function defaults_in(name, declared)
  if type(declared) ~= "table" then return declared end
  if name == "seats" then return declared[1] end
  local rules = {}
  for rule, usual in next, declared do
    rules[rule] = usual
    if type(usual) == "table" and usual.default ~= nil then rules[rule] = usual.default end
  end
  return rules
end

local function run_top_level(top_level, pinned)
  local standing = setmetatable({}, { __index = pinned })
  setmetatable(world, {
    __index = standing,
    __newindex = function(_, name, value)
      if pinned[name] ~= nil and rawget(standing, name) == nil then return end
      if not is_a_game or (name ~= "seats" and name ~= "rules") then return rawset(world, name, value) end
      pinned[name], standing[name] = value, defaults_in(name, value)
    end,
  })
  top_level()
  is_loading = false
  for name, value in next, pinned do rawset(world, name, value) end
  setmetatable(world, nil)
end

-- Takes a function's result, checks that the call left nothing behind, and gives the result back.
local function settle(result)
  for i = 1, #watched do
    local each = watched[i]
    local _, value = get_upvalue(each.f, each.index)
    if value ~= each.value and (value == value or each.value == each.value) then
      debug.setupvalue(each.f, each.index, each.value)
      stop("it changes '" .. each.name .. "', which was made outside the function" .. cure, each.line)
    end
  end
  return result
end

-- Gives the function through which the script's functions are called.
local function guard_globals(globals)
  local scratch, missed, used = {}, {}, false -- globals that this call has set, and found unset

  -- Lua reads a misspelt name as nil, which would silently change the game.
  local rules = is_a_game and constants.contents[globals.rules]
  if rules then
    setmetatable(rules, {
      __index = function(_, name) if type(name) == "string" then host.warn_of_unset_rule(name) end end,
    })
  end
  setmetatable(scratch, { __index = globals })
  setmetatable(globals, {
    __index = function(_, name)
      if not missed[name] and type(name) == "string" then host.warn_of_unset_global(name) end
      missed[name], used = true, true
    end,
  })
  setmetatable(world, {
    __index = scratch,
    __newindex = function(_, name, value)
      if rawget(globals, name) ~= nil or missed[name] then
        stop("it changes the global '" .. tostring(name) .. "'" .. cure)
      end
      scratch[name], used = value, true
    end,
  })

  return function(f, ...)
    if used then
      for name in next, scratch do scratch[name] = nil end
      missed, used = {}, false
    end
    return settle(f(...))
  end
end

-- Gives the script's globals, and the function through which its functions are called.
return function(top_level, pinned, is_pure)
  is_a_game = world.record ~= nil
  cure = is_a_game
      and "; nothing but the state is kept between steps, so put what changes in s, or record() it if it only counts"
    or "; nothing is kept between calls, so use a `local` variable inside the function"

  for _, value in next, pinned do add_constants(value, is_pure) end
  run_top_level(top_level, pinned)
  add_constants(world, is_pure)
  constants.sort()
  if not is_pure then return world, function(f, ...) return f(...) end end
  local globals = constants.contents[world]
  return globals, guard_globals(globals)
end
