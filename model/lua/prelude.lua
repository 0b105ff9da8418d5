-- The world that a user's script sees: a part of Lua's library, with nothing in it that reaches the
-- machine, differs from run to run, or can loop where the host's limits do not see it.

local host = ...
local stop = host.stop -- ends the script in a way that pcall cannot catch

-- After loading, a script's tables are emptied and read through to these, so writes can be seen.
local shadows = {}

local LONGEST_LIST = 1000000
local MOST_PATTERN_STEPS = 1e8
local KEY_RANKS = { boolean = 1, number = 2, string = 3 }

local sort, format, gsub, find = table.sort, string.format, string.gsub, string.find

local function comes_before(a, b)
  local a_type, b_type = type(a), type(b)
  if a_type ~= b_type then return KEY_RANKS[a_type] < KEY_RANKS[b_type] end
  if a_type == "boolean" then return b and not a end
  return a < b
end

local function sorted_keys(t)
  if type(t) ~= "table" then error("pairs needs a table, and was given " .. type(t), 0) end
  local keys = {}
  for key in next, shadows[t] or t do
    if not KEY_RANKS[type(key)] then
      error("a table whose keys are " .. type(key) .. "s has no order; use numbers or text", 0)
    end
    keys[#keys + 1] = key
  end
  sort(keys, comes_before)
  return keys
end

local function ordered_pairs(t)
  local keys, at = sorted_keys(t), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil
    if keys[at] ~= nil then return keys[at], t[keys[at]] end
  end
end

local function ordered_next(t, after)
  for _, key in ipairs(sorted_keys(t)) do
    if after == nil or comes_before(after, key) then return key, t[key] end
  end
  return nil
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

local function check_search(text, pattern, repeats)
  if (#tostring(text) + 1) ^ (repeats + 1) * #tostring(pattern) > MOST_PATTERN_STEPS then
    stop("this pattern could take too long; make it or the text shorter")
  end
end

-- An escaped sign repeats nothing, and neither does one after a capture.
local function check_pattern(text, pattern)
  local _, repeats = gsub(gsub(tostring(pattern), "%%.", "x"), "[^()][*+?-]", "")
  local _, scans = gsub(tostring(pattern), "%%[b1-9]", "")
  check_search(text, pattern, repeats + scans)
end

local function check_find(text, pattern, _, is_plain)
  if is_plain then check_search(text, pattern, 0) else check_pattern(text, pattern) end
end

-- A table's address would differ from run to run.
local function as_text(value)
  if type(value) == "table" or type(value) == "function" then return type(value) end
  return tostring(value)
end

local function format_text(layout, ...)
  if find(gsub(layout, "%%%%", ""), "%%[-%d]*p") then error("%p is not available", 0) end
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) == "table" or type(values[i]) == "function" then values[i] = type(values[i]) end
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
for _, name in ipairs({ "gmatch", "gsub", "match" }) do
  string[name] = checked(string[name], check_pattern)
end
string.find = checked(string.find, check_find)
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
  tostring = as_text, math = copy_of(math), string = copy_of(string),
  table = {
    concat = table.concat, pack = table.pack, unpack = table.unpack, sort = stable_sort,
    insert = checked(table.insert, check_list),
    remove = checked(table.remove, check_list),
    move = checked(table.move, function(_, first, last) check_count(last + 0.0 - first) end),
  },
}
world._G = world

local library = {}
for _, part in ipairs({ world, world.math, world.string, world.table }) do
  for _, value in pairs(part) do library[value] = true end
end

return world, shadows, library
