-- An evening on red at roulette, doubling the stake after each loss.

rules = { bank = 31, spins = 40 }
max_steps = rules.spins
metrics = {
  { name = "profit", negative = true, better = "higher" },
  "wagered",
  { name = "bank", series = rules.spins },
}

function start()
  return { bank = rules.bank, stake = 1 }
end

function step(s)
  local stake = math.min(s.stake, s.bank)
  local gain = roll(37) <= 18 and stake or -stake
  s.bank = s.bank + gain
  s.stake = gain > 0 and 1 or 2 * stake
  record("wagered", stake)
  record("profit", gain)
  track("bank", s.bank)
  if s.bank == 0 then finish() end
end
