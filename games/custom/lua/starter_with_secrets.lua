-- High roll: each seat rolls a die in secret. The first may raise the stake, and the second may then fold.

seats = 2

-- What a config may change under [rules], with the defaults.
rules = { sides = 6, raise = 2 }

-- What the first seat wins. The second seat plays to make it low.
metrics = { { name = "chips", better = "higher", negative = true } }

function start()
  return { dice = { roll(rules.sides), roll(rules.sides) } }
end

-- All that a seat is shown when it chooses. A strategy gets this table in place of the state.
function seen_by(s, seat)
  return { die = s.dice[seat] }
end

local function settle(chips)
  record("chips", chips)
  finish()
end

function step(s)
  local stake = 1
  if choose(1, { "check", "raise" }) == "raise" then
    if choose(2, { "call", "fold" }) == "fold" then return settle(stake) end
    stake = stake + rules.raise
  end
  if s.dice[1] == s.dice[2] then return settle(0) end
  settle(s.dice[1] > s.dice[2] and stake or -stake)
end
