-- Shootout: a knight, an archer and a mage take turns to attack a rival, until one is left.

seats = { "knight", "archer", "mage" }
rules = { knight_health = 30, archer_health = 20, mage_health = 16, mage_power = 3 }
metrics = { "win", "turns" }

function start()
  return { seat = 1, health = { rules.knight_health, rules.archer_health, rules.mage_health } }
end

local function damage_by(seat)
  if seat == 1 then return roll(6) end
  if seat == 2 then return roll("2d4") end
  return chance(1 / 6) and 0 or roll(8) + rules.mage_power
end

function step(s)
  local rivals = {}
  for seat = 1, 3 do
    if seat ~= s.seat and s.health[seat] > 0 then table.insert(rivals, seat) end
  end
  local target = choose(s.seat, rivals)
  s.health[target] = math.max(0, s.health[target] - damage_by(s.seat))
  record("turns")
  if s.health[target] == 0 and #rivals == 1 then return win(s.seat) end
  repeat s.seat = s.seat % 3 + 1 until s.health[s.seat] > 0
end
