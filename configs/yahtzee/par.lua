-- Keeps dice as `greedy` does, but fills the box whose points most exceed its usual score.
local USUAL = {
  ones = 2, twos = 5, threes = 9, fours = 12, fives = 16, sixes = 19,
  ["three-of-a-kind"] = 22, ["four-of-a-kind"] = 13, ["full-house"] = 23,
  ["small-straight"] = 29, ["large-straight"] = 33, yahtzee = 17, chance = 22,
}

function box(s)
  local best, best_gain
  for name, points in pairs(s.points) do
    local gain = points - params.patience * USUAL[name]
    if not best or gain > best_gain then best, best_gain = name, gain end
  end
  return best
end
