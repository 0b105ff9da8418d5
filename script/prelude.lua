-- The environment of a user's script: a part of Lua's library, with nothing in it that reaches the
-- machine, differs from run to run, or can loop where the host's limits do not see it.

local host, modules = ...
local stop = host.stop -- ends the script in a way that pcall cannot catch
local contents = modules.constants.contents

local LONGEST_LIST = 1000000
local KEY_RANKS = { boolean = 1, number = 2, string = 3, table = 4 }

local sort, format, gsub, find = table.sort, string.format, string.gsub, string.find

local function comes_before(a, b)
  local a_type, b_type = type(a), type(b)
  if a_type ~= b_type then return KEY_RANKS[a_type] < KEY_RANKS[b_type] end
  if a_type == "boolean" then return b and not a end
  if a_type == "table" then return host.constant_number(a) < host.constant_number(b) end
  return a < b
end

local function entries_of(t)
  if type(t) ~= "table" then error("pairs needs a table, and was given " .. type(t), 0) end
  return contents[t] or t
end

local function check_key(key)
  local kind = type(key)
  if kind == "function" or (kind == "table" and not host.constant_number(key)) then
    error("a table whose keys are " .. kind .. "s made during play has no order; go through a list "
      .. "of them, or use numbers or text as keys", 0)
  end
end

local function sorted_keys(entries)
  local keys = {}
  for key in next, entries do
    check_key(key)
    keys[#keys + 1] = key
  end
  sort(keys, comes_before)
  return keys
end

-- The place of the first key after this place that still has a value.
local function next_place(t, keys, at)
  repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil
  return at
end

local function ordered_pairs(t)
  local keys, at = sorted_keys(entries_of(t)), 0
  return function()
    at = next_place(t, keys, at)
    if keys[at] ~= nil then return keys[at], t[keys[at]] end
  end
end

local function first_key(entries)
  local first
  for key in next, entries do
    check_key(key)
    if first == nil or comes_before(key, first) then first = key end
  end
  return first
end

-- Where each walk with `next` has got to, so that it sorts the keys only once.
local walks = setmetatable({}, { __mode = "k" })

local function key_after(entries, after)
  local walk = walks[entries]
  if not walk or walk.keys[walk.at] ~= after then
    walk = { keys = sorted_keys(entries), at = 0 }
    walks[entries] = walk
    while walk.at < #walk.keys and not comes_before(after, walk.keys[walk.at + 1]) do walk.at = walk.at + 1 end
  end
  walk.at = next_place(entries, walk.keys, walk.at)
  return walk.keys[walk.at]
end

local function ordered_next(t, after)
  local entries = entries_of(t)
  local key
  if after == nil then
    walks[entries], key = nil, first_key(entries)
  else
    key = key_after(entries, after)
  end
  if key == nil then return nil end
  return key, entries[key]
end

local function is_less(a, b) return a < b end

-- Lua's own sort picks pivots by the clock, which reorders equal items.
local function stable_sort(list, less)
  less = less or is_less
  local function merge_sort(first, last)
    if first >= last then return end
    local middle = (first + last) // 2
    merge_sort(first, middle)
    merge_sort(middle + 1, last)
    local left, i, j = table.move(list, first, middle, 1, {}), 1, middle + 1
    for at = first, last do
      if first + i - 1 > middle then return end
      if j <= last and less(list[j], left[i]) then
        list[at], j = list[j], j + 1
      else
        list[at], i = left[i], i + 1
      end
    end
  end
  merge_sort(1, #list)
end

local function checked(work, check)
  return function(...)
    check(...)
    return work(...)
  end
end

local function check_count(count)
  if count > LONGEST_LIST then stop("a list or a repeat may have at most 1,000,000 items") end
end

local function check_list(list)
  if type(list) == "table" then check_count(#list) end
end

-- A table's address would differ from run to run.
local function as_text(value)
  if type(value) == "table" or type(value) == "function" then return type(value) end
  return tostring(value)
end

local function to_text(value)
  if type(value) == "table" then host.warn_of_table_as_text() end
  return as_text(value)
end

local function format_text(layout, ...)
  if find(gsub(layout, "%%%%", ""), "%%[-%d]*p") then error("%p is not available", 0) end
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) == "table" or type(values[i]) == "function" then values[i] = to_text(values[i]) end
  end
  return format(layout, table.unpack(values, 1, values.n))
end

local function print_values(...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = as_text(values[i]) end
  host.print(table.concat(values, "  "))
end

local function no_randomness()
  stop("math.random is not available: a script must give the same answer every time it is asked; "
    .. "in a game's own rules, use roll(6)")
end

-- Changed in place, since every string's methods are found in this very table.
for name, check in pairs(modules.patterns) do string[name] = checked(string[name], check) end
string.rep = checked(string.rep, function(_, times) check_count(tonumber(times) or 0) end)
string.format, string.dump = format_text, nil
math.random, math.randomseed = no_randomness, no_randomness

local function copy_of(library)
  local copy = {}
  for name, value in pairs(library) do copy[name] = value end
  return copy
end

local world = {
  assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, type = type,
  next = ordered_next, pairs = ordered_pairs, pcall = host.pcall, print = print_values,
  tostring = to_text, math = copy_of(math), string = copy_of(string),
  table = {
    concat = table.concat, pack = table.pack, unpack = table.unpack, sort = stable_sort,
    insert = checked(table.insert, check_list),
    remove = checked(table.remove, check_list),
    move = checked(table.move, function(_, first, last) check_count(last + 0.0 - first) end),
  },
}
world._G = world

local library = {} -- the name of each of its functions
for prefix, part in pairs({ [""] = world, ["math."] = math, ["string."] = string, ["table."] = world.table }) do
  for name, value in pairs(part) do library[value] = prefix .. name end
end

return { world = world, library = library }
