-- Kuhn poker: each seat antes a chip and is dealt one of three cards, and there is one bet of a chip.
seats = 2
metrics = {
  { name = "chips", better = "higher", negative = true, help = "won by the first seat" },
  { name = "showdown", help = "whether the cards were compared" },
}

local RANK = { jack = 1, queen = 2, king = 3 }

function start()
  local deck = { jack = 1, queen = 1, king = 1 }
  return { hands = { draw(deck), draw(deck) }, seat = 1, facing = "nothing" }
end

function seen_by(s, seat)
  return { card = s.hands[seat], facing = s.facing }
end

local function award(seat, chips)
  record("chips", seat == 1 and chips or -chips)
  finish()
end

local function show_down(s, chips)
  record("showdown")
  award(RANK[s.hands[1]] > RANK[s.hands[2]] and 1 or 2, chips)
end

function step(s)
  local move = choose(s.seat, s.facing == "bet" and { "fold", "call" } or { "check", "bet" })
  if move == "fold" then return award(3 - s.seat, 1) end
  if move == "call" then return show_down(s, 2) end
  if move == "check" and s.facing == "check" then return show_down(s, 1) end
  s.seat, s.facing = 3 - s.seat, move
end
