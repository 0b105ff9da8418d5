-- A wargame battle: both sides fire at once, a die for each unit, and the attacker may retreat.
rules = {
  attackers = { default = 20, least = 1, most = 1000 },
  defenders = { default = 14, least = 1, most = 1000 },
  attack = { default = 5, least = 1, most = 6, help = "the least face with which an attacker hits" },
  defence = { default = 4, least = 1, most = 6, help = "the same for a defender" },
  prize = { default = 10, least = 0, help = "what the ground is worth, in units" },
}
metrics = {
  { name = "worth", better = "higher", help = "the attackers left, and the prize if it is taken" },
  "win",
  "rounds",
}

function start()
  return { attackers = rules.attackers, defenders = rules.defenders }
end

local function hits(units, needed)
  return roll(units .. "d6cs>=" .. needed)
end

function step(s)
  record("rounds")
  local scored, taken = hits(s.attackers, rules.attack), hits(s.defenders, rules.defence)
  s.attackers = math.max(0, s.attackers - taken)
  s.defenders = math.max(0, s.defenders - scored)

  if s.attackers == 0 then return lose() end
  if s.defenders == 0 then
    record("worth", s.attackers + rules.prize)
    return win()
  end
  if choose(1, { "fight on", "retreat" }) == "retreat" then
    record("worth", s.attackers)
    return lose()
  end
end
