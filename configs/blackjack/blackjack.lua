-- Blackjack from a shoe, played down to the cut card. The dealer stands on 17, and nobody splits.

rules = { decks = 6, cut = 0.25 }
metrics = { { "profit", negative = true, decimals = 1, better = "higher" }, "hands", "wagered" }

local RANKS = { "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K" }
local VALUE = {}
for i, rank in ipairs(RANKS) do VALUE[rank] = math.min(i, 10) end

local function deal(s, hand)
  local card = table.remove(s.shoe, roll(#s.shoe))
  local value = VALUE[card]
  if value == 1 or value == 10 then
    s.count = s.count - 1
  elseif value <= 6 then
    s.count = s.count + 1
  end
  hand[#hand + 1] = card
  return card
end

-- Also says whether an ace counts as 11.
local function total(hand)
  local sum, has_ace = 0, false
  for _, card in ipairs(hand) do
    sum = sum + VALUE[card]
    has_ace = has_ace or card == "A"
  end
  if has_ace and sum <= 11 then return sum + 10, true end
  return sum, false
end

-- Returns how many times the bet is now at stake.
local function play_hand(s, hand)
  while total(hand) < 21 do
    s.total, s.soft = total(hand)
    local move = choose(1, #hand == 2 and { "stand", "hit", "double" } or { "stand", "hit" })
    if move == "stand" then break end
    deal(s, hand)
    if move == "double" then return 2 end
  end
  return 1
end

local function settle(s, hand, dealer)
  local has_blackjack = total(hand) == 21
  if total(dealer) == 21 then return has_blackjack and 0 or -1 end
  if has_blackjack then return 1.5 end

  local stake = play_hand(s, hand)
  if total(hand) > 21 then return -stake end
  while total(dealer) < 17 do deal(s, dealer) end
  if total(dealer) > 21 or total(hand) > total(dealer) then return stake end
  return total(hand) < total(dealer) and -stake or 0
end

function start()
  local shoe = {}
  for _ = 1, 4 * rules.decks do
    for _, rank in ipairs(RANKS) do table.insert(shoe, rank) end
  end
  return { shoe = shoe, count = 0 }
end

function step(s)
  local bet = choose(1, { 1, 2, 4, 8 })
  local hand, dealer = {}, {}
  deal(s, hand)
  s.showing = VALUE[deal(s, dealer)]
  deal(s, hand)
  local count = s.count
  deal(s, dealer)
  local hole_card = s.count - count
  s.count = count -- the player has not seen that card yet

  record("profit", bet * settle(s, hand, dealer))
  record("wagered", bet)
  record("hands")
  s.count = s.count + hole_card
  s.total, s.soft, s.showing = nil, nil, nil
  if #s.shoe <= math.max(26, rules.cut * 52 * rules.decks) then finish() end
end
