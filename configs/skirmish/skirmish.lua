-- Skirmish: three bands fight until one is left. The quickest units act first in each round.

seats = 3
rules = { rounds = 40, mage_health = 14 }
metrics = { "win", "rounds", { "damage", by_seat = true } }

local CLASSES = {
  knight = { health = 30, speed = 2, armour = 2, damage = "2d6" },
  archer = { health = 18, speed = 5, armour = 1, damage = "1d10" },
  rogue = { health = 16, speed = 7, armour = 0, damage = "3d4", effect = "poison" },
  mage = { health = rules.mage_health, speed = 4, armour = 0, damage = "2d8", effect = "stun" },
}

local function band(seat, ...)
  local units = {}
  for i = 1, select("#", ...) do
    local class = select(i, ...)
    local name = string.format("%s %d of seat %d", class, i, seat)
    units[i] = { name = name, class = class, seat = seat, health = CLASSES[class].health, effects = {} }
  end
  return table.unpack(units)
end

local function filter(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    if wanted(item) then table.insert(kept, item) end
  end
  return kept
end

local function roll_damage(notation)
  local count, sides = notation:match("(%d+)d(%d+)")
  local sum = 0
  for _ = 1, tonumber(count) do sum = sum + roll(tonumber(sides)) end
  return sum
end

local function attack(s, unit)
  local enemies = filter(s.units, function(other) return other.seat ~= unit.seat and other.health > 0 end)
  if #enemies == 0 then return end
  local target = choose(unit.seat, enemies)
  local class = CLASSES[unit.class]
  if roll(20) < 8 + CLASSES[target.class].armour then return end

  local damage = math.max(1, roll_damage(class.damage) - CLASSES[target.class].armour)
  target.health = target.health - damage
  if class.effect and roll(3) == 1 then target.effects[class.effect] = 2 end
  s.last_blow = unit.name .. " hits " .. target.name
  record("damage", damage, unit.seat)
end

local function wear_off(unit)
  for effect, rounds in pairs(unit.effects) do
    if effect == "poison" then unit.health = unit.health - 2 end
    unit.effects[effect] = rounds > 1 and rounds - 1 or nil
  end
end

function start()
  local bands = {
    { band(1, "knight", "archer", "mage") },
    { band(2, "rogue", "rogue", "knight") },
    { band(3, "mage", "archer", "archer", "rogue") },
  }
  local units = {}
  for _, own in ipairs(bands) do table.move(own, 1, #own, #units + 1, units) end
  return { round = 1, units = units }
end

function step(s)
  for _, unit in ipairs(s.units) do unit.initiative = CLASSES[unit.class].speed + roll(6) end
  table.sort(s.units, function(a, b) return a.initiative > b.initiative end)
  for _, unit in ipairs(s.units) do
    if unit.health > 0 and not unit.effects.stun then attack(s, unit) end
    wear_off(unit)
  end
  for i = #s.units, 1, -1 do
    if s.units[i].health <= 0 then table.remove(s.units, i) end
  end

  record("rounds")
  s.round = s.round + 1
  local first = s.units[1]
  if not first or s.round > rules.rounds then return finish() end
  if #filter(s.units, function(unit) return unit.seat ~= first.seat end) == 0 then win(first.seat) end
end
