-- Risk: a battle to the end, with as many dice as each side may roll.

rules = {
  attackers = { default = 10, least = 1, help = "armies that attack, besides the one that stays" },
  defenders = { default = 10, least = 1, help = "armies that defend" },
  one_roll = { default = false, help = "stops after the first roll" },
}
metrics = { "win", "attackers_lost", "defenders_lost", "rolls" }

function start()
  return { attackers = rules.attackers, defenders = rules.defenders }
end

function step(s)
  local attack = roll_dice(math.min(3, s.attackers), 6)
  local defence = roll_dice(math.min(2, s.defenders), 6)
  record("rolls")

  -- Compare the highest dice, and then the next highest. The defender wins a tie.
  for i = 0, math.min(#attack, #defence) - 1 do
    local loser = attack[#attack - i] > defence[#defence - i] and "defenders" or "attackers"
    s[loser] = s[loser] - 1
    record(loser .. "_lost")
  end

  if s.defenders == 0 then return win() end
  if s.attackers == 0 or rules.one_roll then return lose() end
end
