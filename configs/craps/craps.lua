-- Craps: a bet on the pass line.

metrics = { "win", "rolls", { name = "profit", negative = true, help = "won on a bet of 1" } }

function start()
  return { point = 0 }
end

local function settle(won)
  record("profit", won and 1 or -1)
  if won then win() else lose() end
end

function step(s)
  local total = roll(6) + roll(6)
  record("rolls")

  if s.point == 0 then
    if total == 7 or total == 11 then return settle(true) end
    if total == 2 or total == 3 or total == 12 then return settle(false) end
    s.point = total
  elseif total == s.point or total == 7 then
    return settle(total == s.point)
  end
end
