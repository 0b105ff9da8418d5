-- Keep the high dice; as the responder, stop as soon as the round is won.
function keep(s)
  local sum, high = 0, {}
  for _, face in ipairs(s.dice) do
    sum = sum + face
    if face >= params.nerve then table.insert(high, face) end
  end
  if s.target and sum > s.target then return s.dice end
  return high
end
