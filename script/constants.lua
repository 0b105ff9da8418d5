-- The tables that a script's top level made. Each becomes an empty proxy for its contents, so that
-- writes can be intercepted. A write is refused unless a game's state holds the table; then it goes
-- to a copy of the contents, which is packed with the state.

local host = ...

local constants = {
  list = {}, -- in the order made
  contents = {}, -- by constant
}
local list, contents = constants.list, constants.contents
local originals = {} -- the contents of those that have been written to
local refuse_change

local function length(t) return #contents[t] end

local function is_held(wanted)
  local waiting, seen = {}, {}
  for i, number in ipairs(host.held_constants()) do waiting[i] = list[number] end
  while #waiting > 0 do
    local t = table.remove(waiting)
    if t == wanted then return true end
    if contents[t] and not seen[t] then
      seen[t] = true
      for key, item in next, originals[t] or contents[t] do
        if type(key) == "table" then waiting[#waiting + 1] = key end
        if type(item) == "table" then waiting[#waiting + 1] = item end
      end
    end
  end
  return false
end

local function read_through(t, entries, write)
  local metatable = getmetatable(t)
  contents[t], metatable.__index, metatable.__newindex = entries, entries, write
end

local function make_writable(t, entries)
  originals[t] = contents[t]
  read_through(t, entries, entries)
end

local function first_write(t, key, value)
  if not is_held(t) then refuse_change() end
  host.warn_of_changed_constant()
  make_writable(t, host.watch_length(host.copy(contents[t])))
  t[key] = value
end

local function is_same(a, b)
  return a == b and (type(a) ~= "number" or (math.type(a) == math.type(b) and 1 / a == 1 / b))
end

local function has_all_of(a, b)
  for key, item in next, b do
    if not is_same(a[key], item) then return false end
  end
  return true
end

local function made_earlier(a, b) return host.constant_number(a) < host.constant_number(b) end

function constants.freeze(t, refusal)
  refuse_change = refusal
  local entries = host.copy(t)
  for key in next, entries do t[key] = nil end
  setmetatable(t, { __len = length })
  read_through(t, entries, first_write)
end

function constants.sort() table.sort(list, made_earlier) end

function constants.set_contents(number, entries) make_writable(list[number], entries) end

function constants.undo_changes()
  for t, entries in next, originals do
    read_through(t, entries, first_write)
    originals[t] = nil
  end
end

function constants.changed()
  local changed = {}
  for t, entries in next, originals do
    if not (has_all_of(contents[t], entries) and has_all_of(entries, contents[t])) then
      changed[#changed + 1] = t
    end
  end
  table.sort(changed, made_earlier)
  return changed
end

return constants
