-- Searches for the machine, which can take only numbers and strings from a sandbox. In a list of
-- matches, each is its number of captures and then those captures.

local function add_match(matches, ...)
  matches[#matches + 1] = select("#", ...)
  table.move({ ... }, 1, select("#", ...), #matches + 1, matches)
end

local function add_next_match(matches, first, ...)
  if first then add_match(matches, first, ...) end
  return first
end

function gmatch_matches(...)
  local matches, next_match = {}, string.gmatch(...)
  repeat until not add_next_match(matches, next_match())
  return table.unpack(matches)
end

function gsub_matches(text, pattern, most)
  local matches = {}
  string.gsub(text, pattern, function(...) add_match(matches, ...) end, most)
  return table.unpack(matches)
end

-- The further arguments replace the matches.
function gsub_in_turn(text, pattern, most, ...)
  local replacements, used = { ... }, 0
  return string.gsub(text, pattern, function()
    used = used + 1
    return replacements[used]
  end, most)
end
