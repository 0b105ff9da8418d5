-- Chutes and Ladders: a race to land on square 100 exactly.

seats = { 1, 4 }
metrics = { { name = "turns", up_to = 150, help = "the turns that seat 1 takes" }, "win" }

local JUMPS = {
  [1] = 38, [4] = 14, [9] = 31, [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100,
  [16] = 6, [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73,
  [95] = 75, [98] = 78,
}

function start()
  local square = {}
  for seat = 1, seats do square[seat] = 0 end
  return { seat = 1, square = square }
end

function step(s)
  if s.seat == 1 then record("turns") end

  local reached = s.square[s.seat] + roll(6)
  if reached <= 100 then s.square[s.seat] = JUMPS[reached] or reached end
  if s.square[s.seat] == 100 then return win(s.seat) end

  s.seat = s.seat % seats + 1
end
