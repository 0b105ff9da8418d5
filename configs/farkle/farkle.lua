-- Farkle: roll six dice and set scoring ones aside, then bank the turn's points or risk them.

seats = { 2, 6 }
rules = { goal = 10000, opening = 500 }
metrics = { "win", "turns", "farkles" }

local function points_for(face, count)
  if count >= 3 then return (face == 1 and 1000 or 100 * face) * (count - 2) end
  return count * (face == 1 and 100 or face == 5 and 50 or 0)
end

-- For each number of dice that can be set aside, the most points that they give.
local function ways_to_score(dice)
  local counts = {}
  for _, face in ipairs(dice) do counts[face] = (counts[face] or 0) + 1 end

  local best, kinds, doubles = { [0] = 0 }, 0, 0
  for face, count in pairs(counts) do
    kinds = kinds + 1
    if count == 2 then doubles = doubles + 1 end
    for used = #dice - 1, 0, -1 do
      if best[used] then
        for taken = 1, count do
          local points = points_for(face, taken)
          if points > 0 then best[used + taken] = math.max(best[used + taken] or 0, best[used] + points) end
        end
      end
    end
  end
  if kinds == 6 or doubles == 3 then best[6] = 1500 end

  local ways = {}
  for used = 1, #dice do
    if best[used] then table.insert(ways, { dice = used, points = best[used] }) end
  end
  return ways
end

local function next_turn(s)
  record("turns")
  s.seat, s.turn, s.dice = s.seat % seats + 1, 0, 6
end

function start()
  local scores = {}
  for seat = 1, seats do scores[seat] = 0 end
  return { seat = 1, scores = scores, turn = 0, dice = 6 }
end

function step(s)
  local ways = ways_to_score(roll_dice(s.dice, 6))
  if #ways == 0 then
    record("farkles")
    return next_turn(s)
  end

  local way = choose(s.seat, ways)
  s.turn = s.turn + way.points
  s.dice = s.dice == way.dice and 6 or s.dice - way.dice

  local seat = s.seat
  local may_bank = s.scores[seat] > 0 or s.turn >= rules.opening
  if not may_bank or choose(seat, { "roll", "bank" }) == "roll" then return end
  s.scores[seat] = s.scores[seat] + s.turn
  next_turn(s)
  if s.scores[seat] >= rules.goal then win(seat) end
end
