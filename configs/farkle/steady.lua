-- Values each die that is left to roll, and banks once the turn is worth more than they are.

function choose(s, options)
  if options[1] == "roll" then return s.turn >= params.stake * s.dice and "bank" or "roll" end

  local function worth(way)
    local left = s.dice - way.dice
    return way.points + params.die * (left == 0 and 6 or left)
  end
  table.sort(options, function(a, b) return worth(a) > worth(b) end)
  return options[1]
end
