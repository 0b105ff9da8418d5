-- Buys whatever builds or blocks a colour, and builds up to three houses with all but a reserve.

local function reserve(s) return params.reserve + 20 * s.rival_houses end

function buy(s)
  if s.colour == "utility" then return s.cash > 1000 end
  return s.held > 0 or s.rival_held == s.size - 1 or s.cash - s.price >= reserve(s)
end

function build(s)
  if s.houses >= 3 and s.cash < 1000 then return false end
  return s.cash - s.price >= reserve(s)
end
