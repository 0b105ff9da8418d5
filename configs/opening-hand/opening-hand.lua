-- The opening hand of a card game: keep it, or shuffle and draw one card fewer.
rules = {
  cards = { default = 60, least = 20, most = 500 },
  lands = { default = 24, least = 0, most = 500 },
  turns = { default = 3, least = 0, most = 10, help = "the cards drawn after the hand is kept" },
}
metrics = { "win", "mulligans" }

function start()
  return { size = 7 }
end

-- It wins with three lands and three spells by the last turn.
function step(s)
  local deck = { land = rules.lands, spell = rules.cards - rules.lands }
  local hand = draw(deck, s.size)
  s.lands = hand.land
  if s.size > 4 and choose(1, { "keep", "mulligan" }) == "mulligan" then
    record("mulligans")
    return { size = s.size - 1 }
  end
  local later = draw(deck, rules.turns)
  if hand.land + later.land >= 3 and hand.spell + later.spell >= 3 then win() else lose() end
end
