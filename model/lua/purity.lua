-- Runs a script's top level and makes it pure: what that built can be read but not changed, and a
-- global that a call creates is gone when the call ends.

local host, world, shadows, library, top_level, pinned = ...
local stop = host.stop
local get_upvalue = debug.getupvalue

local IS_A_GAME = world.roll ~= nil
local CURE = IS_A_GAME
    and "; nothing but the state is kept between steps, so put what changes in s, or record() it if it only counts"
  or "; nothing is kept between calls, so use a `local` variable inside the function"

local watched = {} -- the top-level locals that the script's functions can reach
local seen = {}
local is_loading = true

local function refuse_change()
  if is_loading then stop("it changes a table that the config sets; give its defaults all at once") end
  stop("it changes a table that was made outside the function" .. CURE)
end

local function frozen_length(t) return #shadows[t] end

local freeze

local function watch_upvalues(f)
  local info = debug.getinfo(f, "Su")
  if library[f] or (info.what == "C" and info.nups == 0) then return end
  if info.source ~= host.source then stop("it keeps an iterator outside the function" .. CURE) end
  for index = 1, info.nups do
    local id, name, value = debug.upvalueid(f, index), get_upvalue(f, index)
    if not seen[id] then
      seen[id] = true
      watched[#watched + 1] = { f = f, index = index, name = name, value = value, line = info.linedefined }
      freeze(value)
    end
  end
end

function freeze(value)
  local kind = type(value)
  if (kind ~= "table" and kind ~= "function") or seen[value] then return end
  seen[value] = true
  if kind == "function" then return watch_upvalues(value) end
  local shadow = {}
  for key, item in next, value do shadow[key], value[key] = item, nil end
  shadows[value] = shadow
  setmetatable(value, { __index = shadow, __newindex = refuse_change, __len = frozen_length })
  for key, item in next, shadow do
    freeze(key)
    freeze(item)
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

for _, value in next, pinned do freeze(value) end
local standing = setmetatable({}, { __index = pinned })
setmetatable(world, {
  __index = standing,
  __newindex = function(_, name, value)
    if pinned[name] ~= nil and rawget(standing, name) == nil then return end
    if not IS_A_GAME or (name ~= "seats" and name ~= "rules") then return rawset(world, name, value) end
    pinned[name], standing[name] = value, defaults_in(name, value)
  end,
})
top_level()
is_loading = false
for name, value in next, pinned do rawset(world, name, value) end
setmetatable(world, nil)
freeze(world)
local globals = shadows[world]
local scratch, missed, used = {}, {}, false -- globals that this call has set, and found unset

-- Lua reads a misspelt name as nil, and would play some other game without a word.
local told = {}
local function tell_unset(name)
  if not told[name] then host.tell_unset(name) end
  told[name] = true
end

if IS_A_GAME and shadows[pinned.rules] then
  setmetatable(shadows[pinned.rules], {
    __index = function(_, name) if type(name) == "string" then tell_unset("rules." .. name) end end,
  })
end
setmetatable(scratch, { __index = globals })
setmetatable(globals, {
  __index = function(_, name)
    missed[name], used = true, true
    if type(name) == "string" then tell_unset(name) end
  end,
})
setmetatable(world, {
  __index = scratch,
  __newindex = function(_, name, value)
    if rawget(globals, name) ~= nil or missed[name] then
      stop("it changes the global '" .. tostring(name) .. "'" .. CURE)
    end
    scratch[name], used = value, true
  end,
})

local function forget()
  for name in next, scratch do scratch[name] = nil end
  missed, used = {}, false
end

-- Takes a function's result, checks that the call left nothing behind, and gives the result back.
local function settle(result)
  for i = 1, #watched do
    local each = watched[i]
    local _, value = get_upvalue(each.f, each.index)
    if value ~= each.value and (value == value or each.value == each.value) then
      debug.setupvalue(each.f, each.index, each.value)
      stop("it changes '" .. each.name .. "', which was made outside the function" .. CURE, each.line)
    end
  end
  return shadows[result] or result
end

return globals, function(f, ...)
  if used then forget() end
  return settle(f(...))
end
