-- The Labouchere system on the banker's hand in baccarat, which pays 19 to 20.
--
-- Each bet is the sum of the two ends of a list. A win crosses them off, and a loss adds the bet.

rules = { bank = 500.0, unit = 2.5, table_limit = 200.0, hands = 300, commission = 0.05 }
metrics = {
  { "profit", negative = true, decimals = 2, better = "higher" },
  { "wagered", decimals = 2 },
  "ruined",
}

local function to_cents(amount) return math.floor(amount * 100 + 0.5) / 100 end

local function scaled(factor, ...)
  local list = { ... }
  for i, value in ipairs(list) do list[i] = factor * value end
  return list
end

local function leave(s)
  record("profit", to_cents(s.bank - rules.bank))
  finish()
end

function start() return { bank = rules.bank, hands = 0, list = {} } end

function step(s)
  if #s.list == 0 then s.list = scaled(rules.unit * math.sqrt(s.bank / rules.bank), 1, 2, 3, 4) end
  local list = s.list
  local bet = to_cents(math.min(list[1] + (#list > 1 and list[#list] or 0), rules.table_limit, s.bank))
  record("wagered", bet)

  local hand = roll(1000) -- the banker wins 45.9% of hands, and the player 44.6%
  if hand <= 459 then
    s.bank = to_cents(s.bank + bet * (1 - rules.commission))
    table.remove(list)
    table.remove(list, 1)
  elseif hand <= 905 then
    s.bank = to_cents(s.bank - bet)
    table.insert(list, bet)
  end

  s.hands = s.hands + 1
  if s.bank < 1 then record("ruined") end
  if s.bank < 1 or s.hands == rules.hands then return leave(s) end
end
