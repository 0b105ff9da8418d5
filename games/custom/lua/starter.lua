-- Twenty-one: roll as often as you like, and score your total unless it passes 21.

-- How many play. { 2, 4 } lets a config seat two to four.
seats = 1

-- What a config may change under [rules], with the defaults.
rules = { limit = 21, sides = 6 }

-- What is measured. The first is the headline, and what `optimal` plays for.
-- List "win" if the game calls win(seat) or lose(seat).
metrics = { { name = "points", better = "higher" }, "rolls", "bust" }

-- The state: all that later play depends on, and no more.
function start()
  return { total = 0 }
end

-- Takes the game a little further by changing s. It is called again and again, until it calls
-- finish(), win(seat) or lose(seat).
function step(s)
  if choose(1, { "roll", "stop" }) == "stop" then
    record("points", s.total)
    return finish()
  end
  s.total = s.total + roll(rules.sides) -- or roll_dice(3, 6), which gives a sorted list
  record("rolls")
  if s.total > rules.limit then
    record("bust")
    return finish()
  end
end
