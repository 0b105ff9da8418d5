-- Each game tries one piece of Lua on three awkward values, and records which, and what came of it.

metrics = { "case", "a", "b", "c", "outcome" }

local CONSTANT = { 3, 1, 2, x = 1 }
local function values()
  return {
    0, 1, 2, 3, -1, -7, 63, 64, -64, 1 << 32, (1 << 53) + 1, math.maxinteger, math.mininteger,
    0.0, -0.0, 1.0, 2.0, 0.5, -2.5, 0.1, 1e15, 2.0 ^ 53, 2.0 ^ 63, -2.0 ^ 63, 1e300, 1 / 0, -1 / 0, 0 / 0,
    "", "a", "b\0", "10", "%d", true, false, { 2, 1, 3 }, { x = 5 }, nil,
  }
end

local function entries(t)
  local all = {}
  for key, value in pairs(t) do all[#all + 1], all[#all + 2] = key, value end
  return table.unpack(all)
end

local function whole(n) return math.type(n) == "integer" and n % 7 - 1 or n end
local function all_of(...) return ... end
local function rounds(first, last, step)
  local count, latest = 0, nil
  for i = first, last, step do
    count, latest = count + 1, i
    if count == 5 then break end
  end
  return count, latest
end

local CASES = {
  function(a, b) return a + b, a - b, a * b end,
  function(a, b) return a / b, a ^ b end,
  function(a, b) return a // b end,
  function(a, b) return a % b end,
  function(a, b) return a & b, a | b, a ~ b, ~a end,
  function(a, b) return a << b, a >> b, 3 << b, a >> 2, a << 2 end,
  function(a) return a + 1, a - 0, 2 * a, a / 4, a % 3, a % -3, a // 2, a // -2.0, a ^ 2, -a, 1.5 - a end,
  function(a, b) return a == b, a ~= b, a == nil, a == 1, a == 1.0, a == "a", not a end,
  function(a, b) return a < b, a <= b, a > b, a >= b end,
  function(a) return a < 1, a <= 2, a > -1, a >= 0.0, 1 < a end,
  function(a, b, c) return a and b, a or b, a and b or c, (a or b) and c end,
  function(a, b) return a .. b, #(a .. "-" .. b) end,
  function(a) return #a end,
  function(a, b) return a[b], a.x, a[1] end,
  function(a, b, c) local t = { [a] = b } t[c] = a return t[a], t[b], t[c], t[0] end,
  function(a, b, c) local t = { 7, 8 } t[a], t[b], t[c] = 1, nil, 3 return entries(t) end,
  function(a, b) local t = { 7, 8, 9, x = 1 } t[whole(a)], t[whole(b)] = nil, 2 return #t, entries(t) end,
  function(a) local t = {} for i = 99, 1, -1 do t[i] = a end return #t, t[70], t[100] end,
  function(a, b) return CONSTANT[a], next(CONSTANT, whole(b)) end,
  function(a, b) local t = { 1, 2, y = a, [-1] = b } for k in next, t do t[k] = nil end return next(t) end,
  rounds,
  function(a, b) return rounds(a, b, 1) end,
  function(a, b) return math.min(a, b), math.max(a, b) end,
  function(a, b, c) return math.min(a, b, c), math.max(a), (math.max)(all_of(c, a)) end,
  function(a) return math.floor(a), math.ceil(a), math.abs(a), math.sqrt(a) end,
  function(a) return math.exp(a), math.log(a), math.sin(a), math.cos(a) end,
  function(a, b) return math.type(a), math.tointeger(b), math.fmod(a, 3), math.modf(a) end,
  function(a) return type(a), tonumber(a) end,
  function(a) return type(a) ~= "table" and tostring(a) end,
  function(a, b) return string.format("%d|%.2f|%%|%.0f", a, b, b) end,
  function(a, b) return type(a) ~= "table" and string.format("%s %5.1f %s", a, 0.25, b == 1) end,
  function(a, b) return ("dice"):sub(whole(a), whole(b)), ("x"):rep(2, "-"), ("1d6"):match("(%d)d(%d)") end,
  function(a, b) return ("dice"):sub(a, b), math.log(8, a), math.log(b, 2), math.log(b, 10) end,
  function(a) return tonumber(a .. "5"), tonumber("-" .. a), tonumber(a .. "."), ("1" .. a) + 1 end,
  function(a, b) return ("2d6"):gsub("(%d)", function(digit) return digit == "2" and a end, whole(b)) end,
  function(a) return ("a b"):gsub("%a", { a = a }) end,
  function(a)
    local found = {}
    for at, word in ("x yz " .. a):gmatch("()(%w+)") do found[word] = at end
    return entries(found)
  end,
  function(a, b, c) return select(whole(a), b, c, nil) end,
  function(a, b, c) return select("#", all_of(a, b, c)), (all_of(a, b)), all_of(), all_of(c, nil) end,
  function(a, b) local t = { 1, 2, 3 } table.insert(t, whole(a), b) return entries(t) end,
  function(a) local t = { 1, 2, 3 } return table.remove(t, whole(a)), entries(t) end,
  function(a) local t = { [0] = a } return table.remove(t), table.insert(t, a), entries(t) end,
  function(a, b, c) return entries(table.move({ 1, 2, 3, 4 }, whole(a), whole(b), whole(c))) end,
  function(a, b) return table.unpack({ 1, 2, 3 }, whole(a), whole(b)) end,
  function(a, b, c) return entries(table.pack(a, b, c)) end,
  function(a, b, c) return table.concat({ a, 2, c }, b == "a" and b or nil) end,
  function(a, b, c) local t = { a or 0, 2, b or 0, 1.0, c or 0, 1 } table.sort(t) return entries(t) end,
  function(a) local t = { 5, 3, 4, 3, 1 } table.sort(t, function(x, y) return x % 3 >= y + a end) return entries(t) end,
  function(a, b) return assert(a, b) end,
  function(a) error(a, 0) end,
  function(a, b) return pcall(function() return a(b) end) == false, pcall(all_of, a, b) end,
  function(a, b)
    local closures = {}
    for _, value in ipairs({ a or 1, b or 2 }) do
      closures[#closures + 1] = function(other) value, other = other, value return other end
    end
    return closures[1](b), closures[1](3), closures[2](a), closures[2]()
  end,
  function(a)
    local count, kept = 0, {}
    repeat
      local own = count
      kept[own] = function() return function() own = own + 10 return own end end
      count = count + 1
      if count == 2 then goto continue end
      own = own + (a == 1 and 1 or 2)
      ::continue::
    until own > 3
    return kept[0]()(), kept[0]()(), kept[1]()(), count
  end,
  function(a)
    local function upto(last, i) if i < last then return i + 1, a end end
    local sum = 0
    for i, same, none in upto, 3, 0 do sum = sum + i + (same == none and 10 or 0) end
    return sum
  end,
}

local function checksum(...)
  local sum = select("#", ...)
  for _, value in pairs({ ... }) do
    local text = type(value) == "number" and value == value and string.format("%q", value)
      or type(value) == "string" and value or type(value) .. (value == true and "!" or "")
    for at = 1, #text do sum = (sum * 31 + text:byte(at)) % 99991 end
  end
  return sum
end

local function outcome(succeeded, ...) return succeeded and checksum(...) or 99999 end

function start()
  local all, case, a, b, c = values(), roll(#CASES), roll(38), roll(38), roll(38)
  record("case", case)
  record("a", a)
  record("b", b)
  record("c", c)
  record("outcome", outcome(pcall(CASES[case], all[a], all[b], all[c])))
  finish()
end

function step() end
