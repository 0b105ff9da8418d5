-- Lua's pattern matching runs in C, where no limit can stop it, and some patterns take exponential
-- time. So a search that could be long first gets a dry run here, where its steps can be counted.

local host = ...

local MOST_STEPS = 1e8
local MOST_DRY_RUN_STEPS = 1e6

local find, gsub, sub = string.find, string.gsub, string.sub

local function refuse()
  host.stop("this pattern could take too long; make it or the text shorter")
end

local function worst_case(text, pattern, repeats) return (#text + 1) ^ (repeats + 1) * #pattern end

-- An escaped sign repeats nothing, and neither does one after a capture.
local function count_repeats(pattern)
  local _, repeats = gsub(gsub(pattern, "%%.", "x"), "[^()][*+?-]", "")
  local _, scans = gsub(pattern, "%%[b1-9]", "")
  return repeats + scans
end

-- The place of the last letter of the class that starts at `first`: a, %d or [^,].
local function end_of_class(pattern, first)
  local letter = sub(pattern, first, first)
  if letter ~= "[" then return letter == "%" and first + 1 or first end
  local at = sub(pattern, first + 1, first + 1) == "^" and first + 2 or first + 1
  repeat
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until at > #pattern or sub(pattern, at, at) == "]"
  return at
end

-- Each item is an anchored pattern that needs no backtracking, and the sign that repeats it.
local function items_of(pattern, first)
  local items = {}
  while first <= #pattern do
    local pair, last, sign = sub(pattern, first, first + 1), first, ""
    if find(pair, "^%%%d") then refuse() end -- what a capture holds is not followed here
    if pair == "%b" then
      last = first + 3
    elseif pair == "%f" then
      last = end_of_class(pattern, first + 2)
    elseif pair ~= "$" and not find(pair, "^[()]") then
      last = end_of_class(pattern, first)
      sign = find(pattern, "^[*+?-]", last + 1) and sub(pattern, last + 1, last + 1) or ""
    end
    if not find(pair, "^[()]") then
      local class = sub(pattern, first, last)
      if class == "$" and pair ~= "$" then class = "%$" end
      items[#items + 1] = { class = "^" .. class, sign = sign }
    end
    first = last + #sign + 1
  end
  return items
end

-- Tries the same places in the same order as Lua will.
local function dry_run(text, items, start, last_start, finds_all)
  local steps = 0
  local function step(item, at)
    steps = steps + 1
    if steps > MOST_DRY_RUN_STEPS then refuse() end
    local _, last = find(text, item.class, at)
    return last and last + 1
  end

  -- The place after a match of the items from this one on.
  local function match(index, at)
    local item = items[index]
    if not item then return at end
    if item.sign == "" then
      at = step(item, at)
      return at and match(index + 1, at)
    end
    if item.sign == "-" then
      repeat
        local after = match(index + 1, at)
        if after then return after end
        at = step(item, at)
      until not at
      return nil
    end
    local farthest = at
    while (item.sign ~= "?" or farthest == at) and step(item, farthest) do farthest = farthest + 1 end
    for from = farthest, item.sign == "+" and at + 1 or at, -1 do
      local after = match(index + 1, from)
      if after then return after end
    end
    return nil
  end

  while start <= last_start do
    local after = match(1, start)
    if after and not finds_all then return end
    start = math.max(after or 0, start + 1)
  end
end

local function check(text, pattern, init, can_anchor, finds_all)
  text, pattern = tostring(text), tostring(pattern)
  if worst_case(text, pattern, count_repeats(pattern)) <= MOST_STEPS then return end
  local start = math.tointeger(tonumber(init or 1)) or 1
  start = math.max(1, start < 0 and #text + start + 1 or start)
  local anchored = can_anchor and sub(pattern, 1, 1) == "^"
  dry_run(text, items_of(pattern, anchored and 2 or 1), start, anchored and start or #text + 1, finds_all)
end

-- By the name of the function that each guards.
return {
  match = function(text, pattern, init) check(text, pattern, init, true, false) end,
  gmatch = function(text, pattern, init) check(text, pattern, init, false, true) end,
  gsub = function(text, pattern) check(text, pattern, 1, true, true) end,
  find = function(text, pattern, init, is_plain)
    if not is_plain then return check(text, pattern, init, true, false) end
    if worst_case(tostring(text), tostring(pattern), 0) > MOST_STEPS then refuse() end
  end,
}
