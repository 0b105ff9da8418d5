#include "testing/random_game.hpp"

#include <array>
#include <map>
#include <random>

#include "core/words.hpp"

namespace alea::testing {
namespace {

// Each $NAME is replaced by one of its forms, which may have others in them.
using Grammar = std::map<std::string, Names>;

constexpr const char* kGame = R"(metrics = { "sum" }
local SWORD, TWIN = { v = 6 }, { v = 6 }
local CAMP = { v = 1.0, link = SWORD, { v = 2 }, { v = 2 } }
local WORTH = { [SWORD] = 3, [TWIN] = 5, [CAMP[1]] = 7 }
local GAPPED = { 1, nil, 3, 4 }
local function see(...)
  local sum = 0
  for i = 1, select("#", ...) do
    local seen = select(i, ...)
    local text = tostring(type(seen) == "table" and seen.v or seen)
    for at = 1, #text do sum = (sum * 31 + text:byte(at)) % 99991 end
  end
  record("sum", sum)
end
local function size(t)
  local count = 0
  for _ in pairs(t) do count = count + 1 end
  return count
end
local FIRST = { a = 1, b = 2.0, p = SWORD, q = TWIN, text = "", left = 3, bag = { TWIN }, row = { 1, 2, 3 }, by = {}, of = {} }
local function fresh()
  return { a = $literal, b = $literal, p = $made, q = $made, text = "", left = 3, bag = { $made, $made }, row = { 1, 2, 3, 4, 5 }, by = {}, of = {} }
end
function start() $start end
function step(s)
  $change
  $look
  $change
  if s.left == $left then $chance else $change end
  $change
  $look
  s.left = s.left - 1
  if s.left == 0 then
    see(s.a, s.b, s.p.v, s.q.v, s.p == s.q, s.p == SWORD, s.q.link == s.p, s.text, #s.bag, s.of[s.p], size(s.by))
    return finish()
  end
  $return
end
)";

const Grammar& usual_forms() {
  static const Grammar forms = {
      {"start", {"return fresh()", "local s = fresh() $change $chance return s", "return FIRST"}},
      {"left", {"1", "2", "3"}},
      {"return",
       {"", "", "return s", "local t = {} for k, v in pairs(s) do t[k] = v end return t"}},
      {"literal",
       {"0", "2", "2.0", "-0.0", "0.1", "-7", "300.0", "2^53", "1e18", "math.maxinteger",
        "math.mininteger"}},
      {"number",
       {"$literal", "s.a", "s.b", "$table.v", "s.a * 10", "s.b / 2", "s.a + s.b", "s.b // 1",
        "-s.a", "math.max(s.a, 1)", "#s.text"}},
      {"made", {"SWORD", "TWIN", "CAMP", "CAMP[1]", "CAMP[2]", "{ v = 6 }", "{ v = $literal }"}},
      {"table", {"s.p", "s.q", "(s.p.link or s.q)", "(s.bag[1] or s.p)", "(s.bag[#s.bag] or s.q)"}},
      {"any", {"$table", "$table", "$made"}},
      {"key",
       {"1", "2.0", "0", "-1", "1.5", "true", "'1'", "'[1]'", "'a'", "'A'", "SWORD", "TWIN"}},
      {"change",
       {"s.a = $number;", "s.b = $number;", "s.p = $any;", "s.q = $any;", "s.p, s.q = s.q, s.p;",
        "s.p = { v = $number, link = $any };", "own(s.p).v = $number;", "own(s.q).link = $any;",
        "table.insert(s.bag, $any);", "table.remove(s.bag, #s.bag > 0 and 1 or nil);",
        "s.by[$key] = $number;", "s.by[$key] = nil;", "s.of[$any] = $number;",
        "s.of[$table] = $any;",
        "s.p, s.q = { v = 1 }, { v = 2 }; s.of[s.p], s.of[s.q] = { v = $number }, $any;",
        "s.text = (s.text .. s.a .. '\\0'):sub(-12);", "scratch = $number; s.b = scratch;"}},
      {"chance",
       {"s.a = s.a + roll(3);", "s.b = roll({ 1, 1.0, 0.0, -0.0 });", "s.p = roll({ $any, $any });",
        "s.q = roll_dice(2, { $any, $any })[2];", "s.p = choose(1, { $any, $any, $any });",
        "s.a = choose(1, { 2, 2.0, s.b });",
        "s.q = roll({ $any, $any }); s.p = choose(1, { $any, s.q, $any });"}},
      {"look",
       {"see($number, math.type(s.a));", "see($any == $any, $table.v);", "see(WORTH[$table]);",
        "see(s.by[$key], size(s.by));", "see(s.of[$table] == $any, s.of[$table] == nil);",
        "see(#GAPPED, #s.bag, #s.row);", "see(SWORD.v, TWIN.v, CAMP[1].v, CAMP.link == s.p);"}},
  };
  return forms;
}

Grammar with_doubtful_forms() {
  Grammar forms = usual_forms();
  for (const char* change : {"s.row[$left] = nil;", "s.row[4] = nil;", "s.row[#s.row + 2] = 1;",
                             "if s.left == $left then kept = $number end"})
    forms["change"].insert(forms["change"].end(), 2, change);
  forms["look"].insert(forms["look"].end(), 2, "see(#s.row);");
  forms["look"].emplace_back("if s.left == 1 then see(kept) end");
  return forms;
}

// No constant is changed, since that would leave nearly every game to Lua's own interpreter.
Grammar with_unusual_forms() {
  Grammar forms = with_doubtful_forms();
  const auto add = [&](const char* name, const Names& more) {
    forms[name].insert(forms[name].end(), more.begin(), more.end());
  };
  forms["start"].pop_back();
  std::erase_if(forms["change"], [](const std::string& form) { return form.starts_with("own("); });
  add("number",
      {"($number) * ($number)", "($number) - $small", "($number) % $small", "($number) // $small",
       "math.min($number, $number, 9)", "math.abs($number)", "math.floor($number)",
       "($number < $number and $number or $small)", "select(2, $small, $number, 1)",
       "(function(...) return #{ ... } + select('#', ...) end)($small, $number)"});
  forms["small"] = {"1", "3", "-2", "2.5", "s.left", "roll(4)"};
  add("change",
      {"for i = $small, 4, $small do s.a = s.a + i end", "s.by[$number] = $small;",
       R"(do local n = $number local function bump() n = n + 1 return n end s.a = bump() + bump() + n end)",
       R"(do local all = {} for i = 1, 3 do all[i] = function() i = i * 2 return i end end s.b = all[2]() + all[2]() + all[3]() end)",
       "table.sort(s.bag, function(x, y) return x.v >= y.v end);",
       "table.insert(s.bag, 1, { v = $number });",
       "s.text = string.format('%s:%.2f:%5d', s.a, s.b, s.left):sub(-12);",
       R"(s.b = select(2, pcall(function() if roll(2) == 1 then error({ v = 4 }) end return { v = 5 } end)).v;)",
       "s.a = pcall(function() return s.left // (roll(2) - 1) + s.none.x end) and 1 or 2;",
       "if roll(12) == 1 then $mishap end"});
  add("look",
      {"for k, v in pairs(s.by) do see(k, v) end", "for i, v in ipairs(s.bag) do see(i, v) end",
       "see(table.unpack(s.row, 1, 3));", "see(next(s.by));",
       "see(($number) .. '', $number == $number);",
       R"(do local nan = 0 / 0 see(nan == nan, nan < 1, pcall(function() s.by[nan] = 1 end) == true) end)"});
  forms["mishap"] = {
      "s.a = 0 / 0",
      "s.a = s.none.x",
      "error('no')",
      "s.f = see",
      "s.text = ('x'):rep(40000)",
      "record('sum', -1)",
      "roll(0)",
      "SWORD.w = 1",
      "see(pcall(win, 7))",
      "s.a = '2' + 1",
      "see(select(2, pcall(error, 'why')))",
      "see(#select(2, pcall(function() return {} + 1 end)))",
      "local function deep(n) return n == 0 and 0 or 1 + deep(n - 1) end see(deep(2500))"};
  return forms;
}

std::string expanded(std::string_view form, const Grammar& forms, std::mt19937_64& generator) {
  const std::size_t mark = form.find('$');
  if (mark == std::string_view::npos) return std::string(form);
  const std::size_t end =
      std::min(form.size(), form.find_first_not_of("abcdefghijklmnopqrstuvwxyz", mark + 1));
  const Names& choices = forms.at(std::string(form.substr(mark + 1, end - mark - 1)));
  const std::string part = expanded(choices[generator() % choices.size()], forms, generator);
  return std::string(form.substr(0, mark)) + part + expanded(form.substr(end), forms, generator);
}

}  // namespace

// A game may change a top-level table only once its state holds it, so the others are left alone.
std::string random_game(std::uint64_t seed, Habits habits) {
  std::mt19937_64 generator(seed);
  static const std::array forms = {usual_forms(), with_doubtful_forms(), with_unusual_forms()};
  std::string game = expanded(kGame, forms.at(static_cast<std::size_t>(habits)), generator);
  const auto insert_after = [&](std::string_view place, std::string_view text) {
    game.insert(game.find(place) + place.size(), text);
  };
  insert_after("function start()", " local function own() return {} end");
  insert_after(
      "function step(s)",
      " local p, q = s.p, s.q local function own(t) return (t == p or t == q) and t or {} end");
  return game;
}

std::string random_games_strategy() {
  return R"(function choose(s, options, seat, rolled)
  for i = #options, 1, -1 do
    local option = options[i]
    if type(option) == "number" then
      if math.type(option) == math.type(s.b) then return option end
    elseif option == s.p or option == rolled[1] then
      return option
    end
  end
  return options[2]
end)";
}

}  // namespace alea::testing
