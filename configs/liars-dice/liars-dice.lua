-- Liar's Dice: one round of rising bids on the dice under both cups, until a seat calls "liar".
seats = 2
rules = {
  dice = { default = 1, least = 1, most = 10, help = "under each cup" },
  sides = { default = 6, least = 2, most = 9, help = "of a die; the highest face is wild" },
}

-- A bid is written as one number: 34 claims that at least three of all the dice show a 4.
local BIDS = {}
for count = 1, 2 * rules.dice do
  for face = 1, rules.sides do BIDS[#BIDS + 1] = 10 * count + face end
end

-- The options after each bid, and before the first.
local ANSWERS = { [0] = BIDS }
for place, bid in ipairs(BIDS) do
  ANSWERS[bid] = { "liar", table.unpack(BIDS, place + 1) }
end

function start()
  return { cups = { roll_dice(rules.dice, rules.sides), roll_dice(rules.dice, rules.sides) }, seat = 1, bid = 0 }
end

-- A seat remembers the earlier bids by itself.
function seen_by(s, seat)
  return { dice = s.cups[seat], bid = s.bid }
end

local function showing(cup, face)
  local count = 0
  for i = 1, #cup do
    if cup[i] == face or cup[i] == rules.sides then count = count + 1 end
  end
  return count
end

function step(s)
  local answer = choose(s.seat, ANSWERS[s.bid])
  if answer ~= "liar" then
    s.bid, s.seat = answer, 3 - s.seat
  elseif showing(s.cups[1], s.bid % 10) + showing(s.cups[2], s.bid % 10) >= s.bid // 10 then
    lose(s.seat)
  else
    win(s.seat)
  end
end
