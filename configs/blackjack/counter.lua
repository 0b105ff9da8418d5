-- Plays a short form of basic strategy, and raises its bet with the Hi-Lo count for each deck left.

local function bet(s, bets)
  local true_count = s.count / (#s.shoe / 52)
  return bets[math.max(1, math.min(params.steps, math.floor(true_count)))]
end

local function between(value, low, high) return value >= low and value <= high end

local function doubles(s)
  if s.soft then return between(s.total, 13, 18) and between(s.showing, 5, 6) end
  if s.total == 9 then return between(s.showing, 3, 6) end
  return between(s.total, 10, 11) and between(s.showing, 2, s.total - 1)
end

local function stands(s)
  if s.soft then return s.total >= (between(s.showing, 2, 8) and 18 or 19) end
  if s.total == 12 then return between(s.showing, 4, 6) end
  return s.total >= (between(s.showing, 2, 6) and 13 or 17)
end

function choose(s, options)
  if type(options[1]) == "number" then return bet(s, options) end
  if options[3] and doubles(s) then return "double" end
  return stands(s) and "stand" or "hit"
end
