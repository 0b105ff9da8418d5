-- Pig: roll as long as you dare, since a 1 loses the points of the turn.

seats = 2
rules = { goal = 100, sides = 6 }
metrics = { "win" }

function start()
  return { seat = 1, score = { 0, 0 }, turn = 0 }
end

local function pass_the_die(s)
  s.seat = 3 - s.seat
  s.turn = 0
end

function step(s)
  if s.turn > 0 and choose(s.seat, { "roll", "hold" }) == "hold" then
    s.score[s.seat] = s.score[s.seat] + s.turn
    return pass_the_die(s)
  end

  local face = roll(rules.sides)
  if face == 1 then return pass_the_die(s) end

  s.turn = s.turn + face
  if s.score[s.seat] + s.turn >= rules.goal then return win(s.seat) end
end
