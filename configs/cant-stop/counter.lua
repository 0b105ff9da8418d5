-- Prefers the middle columns and the markers that are already out. It counts the turn's progress,
-- in which a square of an outer column is worth more, and stops when that reaches params.enough.

local function off_centre(column) return math.abs(column - 7) end

local function should_stop(s)
  local progress = 0
  for column = 2, 12 do
    local marker = s.markers[column]
    if marker > 0 then
      if marker == 13 - 2 * off_centre(column) then return true end
      progress = progress + (marker - s.camps[s.seat][column] + 1) * (off_centre(column) + 1)
    end
  end
  return s.placed == 3 and progress >= params.enough
end

local function appeal(s, move)
  local sum = 0
  for _, column in ipairs(move) do
    sum = sum + (s.markers[column] > 0 and 6 or 0) - off_centre(column)
  end
  return sum
end

function choose(s, options)
  if options[1] == "roll" then return should_stop(s) and "stop" or "roll" end
  local best, most = nil, math.mininteger
  for _, move in ipairs(options) do
    local own = appeal(s, move)
    if own > most then best, most = move, own end
  end
  return best
end
