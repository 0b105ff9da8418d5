function choose(s)
  return s.turn >= params.at and "hold" or "roll"
end
