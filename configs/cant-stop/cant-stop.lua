-- Can't Stop: split four dice into two sums, and move up those columns with at most three markers.

seats = { 2, 4 }
rules = { columns = 3 }
metrics = { "win", "turns" }

local TOP = {}
for column = 2, 12 do TOP[column] = 13 - 2 * math.abs(column - 7) end

local SPLITS = { { 2, 3, 4 }, { 3, 2, 4 }, { 4, 2, 3 } } -- the first die's partner, and the other two

local function empty_board()
  local board = {}
  for column = 1, 12 do board[column] = 0 end
  return board
end

function start()
  local s = { seat = 1, camps = {}, won = {}, markers = empty_board(), placed = 0, taken = empty_board() }
  for seat = 1, seats do s.camps[seat], s.won[seat] = empty_board(), 0 end
  return s
end

local function can_move(s, column)
  if s.taken[column] > 0 then return false end
  local marker = s.markers[column]
  if marker > 0 then return marker < TOP[column] end
  return s.placed < 3
end

local function legal_moves(s, dice)
  local moves = {}
  for _, split in ipairs(SPLITS) do
    local a, b = dice[1] + dice[split[1]], dice[split[2]] + dice[split[3]]
    local moves_a, moves_b = can_move(s, a), can_move(s, b)
    local one_marker_short = s.placed == 2 and a ~= b and s.markers[a] == 0 and s.markers[b] == 0
    if moves_a and moves_b and not one_marker_short then
      moves[#moves + 1] = { a, b }
    else
      if moves_a then moves[#moves + 1] = { a } end
      if moves_b then moves[#moves + 1] = { b } end
    end
  end
  return moves
end

local function move_up(s, column)
  local from = s.markers[column]
  if from == 0 then from, s.placed = s.camps[s.seat][column], s.placed + 1 end
  s.markers[column] = math.min(from + 1, TOP[column])
end

local function make_camp(s)
  for column = 2, 12 do
    local marker = s.markers[column]
    if marker > 0 then s.camps[s.seat][column] = marker end
    if marker == TOP[column] then s.taken[column], s.won[s.seat] = s.seat, s.won[s.seat] + 1 end
  end
end

function step(s)
  local seat = s.seat
  local moves = legal_moves(s, roll_dice(4, 6))
  if #moves > 0 then
    for _, column in ipairs(choose(seat, moves)) do move_up(s, column) end
    if choose(seat, { "roll", "stop" }) == "roll" then return end
    make_camp(s)
  end
  record("turns")
  s.seat, s.markers, s.placed = seat % seats + 1, empty_board(), 0
  if s.won[seat] >= rules.columns then win(seat) end
end
