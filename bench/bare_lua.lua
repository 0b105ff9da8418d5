-- Plays a two-seat game and its strategy in one plain interpreter, and gives the first seat's share
-- of wins.

local game_file, strategy_file, params, games = ...
local state, winner

local player = setmetatable({ params = params }, { __index = _G })
assert(loadfile(strategy_file, "t", player))()

local game = setmetatable({ record = function() end }, { __index = _G })
function game.win(seat) winner = seat end
function game.choose(seat, options) return #options == 1 and options[1] or player.choose(state, options, seat) end
function game.roll_dice(count, sides)
  local dice = {}
  for i = 1, count do dice[i] = math.random(sides) end
  table.sort(dice)
  return dice
end
assert(loadfile(game_file, "t", game))()
game.seats = 2
for _, own in ipairs({ game, player }) do own.math, own.ipairs = math, ipairs end

local wins = 0
for _ = 1, games do
  state, winner = game.start(), nil
  while not winner do game.step(state) end
  if winner == 1 then wins = wins + 1 end
end
return wins / games
