-- Makes the lowest bid that it expects to be true, and calls "liar" when there is none.
-- `daring` is how many dice more than expected it will claim, and `bluff` how often it raises anyway.

local function expected(dice, face)
  local count = rules.dice * (face == rules.sides and 1 or 2) / rules.sides
  for i = 1, #dice do
    if dice[i] == face or dice[i] == rules.sides then count = count + 1 end
  end
  return count
end

function choose(s, options)
  local first = s.bid == 0 and 1 or 2
  if chance(params.bluff) then return options[first] end
  for i = first, math.min(#options, first + rules.sides - 1) do
    local bid = options[i]
    if bid // 10 <= expected(s.dice, bid % 10) + params.daring then return bid end
  end
  return options[1]
end
