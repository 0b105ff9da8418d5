-- Attacks the enemy with the least health, and counts a mage as weaker than it is.

local function weakness(unit) return unit.health - (unit.class == "mage" and params.fear or 0) end

function choose(_, enemies)
  local best = enemies[1]
  for _, enemy in ipairs(enemies) do
    if weakness(enemy) < weakness(best) then best = enemy end
  end
  return best
end
