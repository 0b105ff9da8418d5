---@meta
-- What alea gives to a game or a strategy, for the Lua language server. This file is never run.

---@class alea.Metric
---@field name? string
---@field better? "higher"|"lower" Which way it is better. `optimal` plays for the first that has this.
---@field by_seat? boolean Each seat has its own total.
---@field negative? boolean Amounts may be below zero.
---@field decimals? integer Each amount is rounded to so many decimals.
---@field up_to? integer Its distribution is always listed, up to this total.
---@field series? integer It is tracked and not recorded, and has so many points.
---@field help? string

---The number of players. At the top of a game it may also be a range, { 2, 4 }, or the seats' names.
---@type any
seats = 1

---What a config may change under [rules]. At the top of a game, it gives the defaults.
---@type table<string, any>
rules = {}

---What the game measures. The first is shown first. List "win" if it calls win() or lose().
---@type (string|alea.Metric)[]
metrics = {}

---Stops a game after so many calls of step(), with no winner.
---@type integer?
max_steps = nil

---In a strategy: the `params` of its table in the config.
---@type table<string, any>
params = {}

---Rolls a die, as in roll(6), or dice notation, as in roll("4d6kh3"). Given a list, it returns one of
---the items. Given weights, as in roll{ red = 18, other = 19 }, it returns a key.
---@param die integer|string
---@return integer
---@overload fun(faces: table): any
---@nodiscard
function roll(die) end

---Rolls several dice, and returns their faces in ascending order.
---@param count integer
---@param sides integer
---@return integer[]
---@overload fun(count: integer, faces: any[]): any[]
---@nodiscard
function roll_dice(count, sides) end

---True with this chance: chance(0.3), or chance(18, 37).
---@param ways number
---@param out_of? number
---@return boolean
---@nodiscard
function chance(ways, out_of) end

---Draws a card from a deck of counts, such as { land = 24, spell = 36 }, and lowers its count. With
---`count`, it returns a hand as a table of counts.
---@param deck table<any, integer>
---@param count? integer
---@return any
function draw(deck, count) end

---Asks the seat's strategy, and returns the option that it takes.
---@generic T
---@param seat integer From 1.
---@param options T[]
---@return T
function choose(seat, options) end

---Adds to a metric.
---@param metric string
---@param amount? number 1 unless given.
---@param seat? integer For a metric that is `by_seat`.
function record(metric, amount, seat) end

---Adds the next point of a series.
---@param metric string
---@param value number
---@param seat? integer For a metric that is `by_seat`.
function track(metric, value, seat) end

---Ends the game with a winner. With one seat, leave the seat out.
---@param seat? integer
function win(seat) end

---Ends a game of one or two seats with a loser.
---@param seat? integer
function lose(seat) end

---Ends the game with no winner.
function finish() end
