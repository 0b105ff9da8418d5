// Scripts as users write them, well and badly.

#include "script/source.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

Names with_script(const std::string& source, Names settings = {"players=zebra"}) {
  settings.insert(settings.end(),
                  {"strategies.zebra.kind=script", testing::script_setting("zebra", source)});
  return settings;
}

double chance_of_yahtzee(const std::string& source, const Names& settings = {"players=zebra"}) {
  return testing::exact_value("yahtzee-attempt", with_script(source, settings), "success");
}

std::string script_refusal(const std::string& source) {
  return testing::refusal([&] { chance_of_yahtzee(source); });
}

constexpr const char* kKeepsSixes = R"(function keep(s)
  local kept = {}
  for _, d in ipairs(s.dice) do
    if d == (params.face or 6) then kept[#kept + 1] = d end
  end
  return kept
end)";

constexpr const char* kStandsWhenAhead = R"(function keep(s)
  if s.target and s.dice[1] + s.dice[2] > s.target then return s.dice end
  local kept = {}
  for _, d in ipairs(s.dice) do
    if d >= 3 + s.rolls_left then kept[#kept + 1] = d end
  end
  return kept
end)";

TEST_CASE("scripts are solved exactly, and play the very games of the built-in that they copy") {
  CHECK_THAT(chance_of_yahtzee(kKeepsSixes), Near(186439141.0 / 13060694016));
  CHECK_THAT(testing::exact_value("duel", with_script(kStandsWhenAhead, {"players=[solo,zebra]"}),
                                  "score[1]"),
             Near(0.493261064205664));
  auto script = testing::scenario_of(
      "yahtzee-attempt",
      with_script(kKeepsSixes, {"players=zebra", "strategies.zebra.params.face=2"}));
  auto built_in =
      testing::scenario_of("yahtzee-attempt", {"players=face", "strategies.face.face=2"});
  CHECK(script.simulator()->sampler(sim::Kernel::automatic, 1)->kernel() != sim::Kernel::direct);
  CHECK(testing::played(script, 5000, 3, sim::Kernel::direct, 3) ==
        testing::played(built_in, 5000, 3));
}

TEST_CASE("a duel script that reads the round and the lead is solved with them") {
  const std::string source =
      "function keep(s) if s.lead > 0 or s.round == s.rounds then return s.dice end return {} end";
  auto scenario =
      testing::scenario_of("duel", with_script(source, {"players=[zebra,solo]", "rules.rounds=5"}));
  const Tally tally = testing::played(scenario, 200'000);
  CHECK(testing::failures(
            validate::test_games(scenario.measures(), tally, scenario.solve({.variances = true})),
            1e-6) == Names());
}

TEST_CASE("everyday Lua works, and nothing in it varies from run to run") {
  const std::string body = GENERATE(
      "kept = {} kept[1] = nil", "local function f() return 1 end assert(f() == 1)",
      "assert(io == nil and os == nil and load == nil and require == nil and debug == nil)",
      "local order = '' for k in pairs({b=1, a=1, zz=1, c=1, 7, 8}) do order = order .. k end "
      "assert(order == '12abczz')",
      "assert(next({b=1, a=2}) == 'a' and next({a=1}, 'a') == nil)",
      "assert(tostring({}) == 'table' and ('%s'):format(keep) == 'function')",
      "assert(#LIMITS == 3 and LIMITS[2] == 4 and table.concat(LIMITS) == '543' and select('#', "
      "table.unpack(LIMITS)) == 3)",
      "local t = {} for i = 1, 150 do t[i] = {i % 2, i} end table.sort(t, function(a, b) return "
      "a[1] < b[1] end) "
      "for i = 1, 75 do assert(t[i][2] == 2 * i) end",
      "assert(not pcall(error, 'mine') and select(2, pcall(math.max, 1, 2)) == 2)",
      "assert(('three-of-a-kind'):match('(%a+)%-of') == 'three' and s.target == nil)");
  CAPTURE(body);
  CHECK(script_refusal("local LIMITS = {5, 4, 3}\nfunction keep(s) " + body +
                       " return s.dice end") == "");
}

TEST_CASE("a faulty script is refused with its name, the line and the situation") {
  const auto [body, says] = GENERATE(table<std::string, std::string>({
      {"return {7}", "no die shows 7"},
      {"return {1, 1, 1, 1, 1, 1}", "no other die shows 1"},
      {"return 1", "it returned 1; return a list"},
      {"return {[6] = true}", "return a list"},
      {"return", "it returned nothing"},
      {"local t = {} t[1] = t return t", "more than 1000 parts"},
      {"return s.dice[9] + 1", "arithmetic on a nil value"},
      {"error({})", "it raised an error"},
      {"return s.roll_left", "did you mean 'rolls_left'"},
      {"return s['rolls' .. '_left']", "write it out"},
      {"io.open('notes.txt')", "'io' is not available"},
      {"return os.time()", "'os' is not available"},
      {"pcall(math.random)", "math.random is not available"},
      {"count = (count or 0) + 1", "it changes the global 'count'"},
      {"keep = nil", "it changes the global 'keep'"},
      {"pcall(table.insert, SEEN, 1)", "it changes a table"},
      {"params.x = 1", "it changes a table"},
      {"math.pi = 3", "it changes a table"},
      {"for _ in pairs({[{}] = 1}) do end", "has no order"},
      {"return ('%p'):format('a')", "%p is not available"},
      {"return ('x'):rep(1000):rep(100000)", "64 MiB"},
      {"while true do pcall(string.rep, ('x'):rep(1000), 100000) end", "64 MiB"},
      {"return (''):rep(1e15)", "at most 1,000,000"},
      {"table.move({}, 1, math.maxinteger - 1, 2)", "at most 1,000,000"},
      {"return ('a'):rep(40):find(('a*'):rep(20) .. 'b')", "could take too long"},
      {"return ('a'):rep(40):match(('%a-'):rep(20) .. 'b', 1, true)", "could take too long"},
      {"error(('2026-12-25 18:00'):match('(%d+)-(%d+)%-(%d+) (%d+)'))", "2026"},
      {"error(('+-+-+-+-+-+-+-+-'):find('-+-+-+-+-+-+', 1, true) .. ' found')", "2 found"},
      {"return 1 + keep(s)", ""},
  }));
  const std::string message = script_refusal("SEEN = {}\nfunction keep(s)\n" + body + "\nend");
  CAPTURE(body);
  CHECK_THAT(message, Says("strategy 'zebra', line 3, in keep(s) at dice=[") && Says(says));
}

TEST_CASE("an ordinary pattern works on a long text, and only a slow search is refused") {
  const auto [body, refusal] = GENERATE(table<std::string, std::string>({
      {"assert(select(3, ('12 345 6, '):rep(60):match('(%d+)%s+(%d+)%s+(%d+)')) == '6')", ""},
      {"assert(not ('12 345, '):rep(75):find('(%d+)%s+(%d+)%s+(%d+)'))", ""},
      {"assert(select(2, ('a,b,c;'):rep(100):gsub('(.-),(.-),(.-);', '')) == 100)", ""},
      {"for _ in ('(a) [b]$ '):rep(99):gmatch('%f[(]%b()%s*[%[%]]?[^]]+]$ -') do end", ""},
      {"assert(('x'):rep(600):match('^(%a*)(%d*)(%s*)(.-)$'))", ""},
      {"(' '):rep(600):find('%s*%s*%s*%s*x')", "could take too long"},
      {"('a,'):rep(300):gsub('(.-),(.-),(.-),(.-);', '')", "could take too long"},
      {"('ab' .. ('a'):rep(600)):find('a*a*a*a*b', 3)", "could take too long"},
  }));
  CAPTURE(body);
  const std::string message =
      script_refusal("local _ = 0;" + body + "\nfunction keep() return {} end");
  CHECK(message.empty() == refusal.empty());
  CHECK_THAT(message, Says(refusal));
}

TEST_CASE("a runaway script is stopped, whatever pcall makes of it", "[heavy]") {
  const std::string source =
      GENERATE("function keep(s) while true do pcall(function() while true do end end) end end",
               "while true do end",
               "function keep(s) local big = ('x'):rep(1000):rep(20000) while true do local _ = "
               "big:upper() end end");
  CHECK_THAT(script_refusal(source),
             Says("strategy 'zebra', line 1") && Says("ran past the limit"));
}

TEST_CASE("faults outside a call are refused too") {
  CHECK_THAT(script_refusal("function keep(s)\n return { end"),
             Says("'zebra', line 2: unexpected symbol"));
  CHECK_THAT(script_refusal("function keep(s) return 1 != 2 end"), Says("Lua writes != as ~="));
  CHECK_THAT(script_refusal("function keep(s)\u00a0return {} end"), Says("no-break spaces"));
  CHECK_THAT(script_refusal("function keep(s) return s.target > 1 end"), Says("a field is nil if"));
  CHECK_THAT(script_refusal("local function keep(s) end"), Says("defines no function keep(s)"));
  CHECK_THAT(script_refusal("local n = 0\nfunction keep(s) n = n + 1 return {} end"),
             Says("it changes 'n'"));
  CHECK_THAT(script_refusal("local it = ('ab'):gmatch('.') function keep(s) it() return {} end"),
             Says("an iterator"));
  CHECK_THAT(testing::refusal([] {
               chance_of_yahtzee(kKeepsSixes, {"players=zebra", "strategies.zebra.params.fase=2"});
             }),
             Says("the config gives 'fase', and the script reads params.face"));
  CHECK_THAT(testing::refusal([] { testing::solved("duel", {"players=script"}); }),
             Says("give either file"));
}

TEST_CASE("a script file is found beside its config, and a result holds it") {
  const testing::Scratch folder;
  folder.write("my studies/m\u00e9.lua", "\xEF\xBB\xBF" + std::string(kKeepsSixes));
  const std::string config = folder.write(
      "my studies/c.toml",
      "game = 'yahtzee-attempt'\nplayers = 'script'\nstrategies.script.file = 'm\u00e9.lua'");
  const auto first =
      testing::run_alea({"run", config, "--format=csv", "--out", folder.path("r.json")});
  REQUIRE(first.errors == "");
  folder.write("my studies/m\u00e9.lua", "\n\nfunction keep(s) return { end");
  CHECK(testing::run_alea({"run", folder.path("r.json"), "--format=csv"}).out == first.out);
  CHECK_THAT(testing::run_alea({"run", config}).errors, Says("m\u00e9.lua:3:1: error"));
}

TEST_CASE(
    "bargaining scripts see their share to twelve digits, and may quit only if the rules let "
    "them") {
  const Names table = {"players=[fixed,zebra]", "strategies.fixed.demand=0.8"};
  const auto agreed = [&](const std::string& source) {
    return testing::exact_value("bargaining", with_script(source, table), "agreed");
  };
  CHECK(agreed("function respond(s) return s.offered >= 0.2 and 'accept' or 'refuse' end") == 1);
  CHECK_THAT(testing::refusal([&] { agreed("function respond(s) return 'quit' end"); }),
             Says("may not quit"));
  CHECK_THAT(testing::refusal([&] { agreed("function respond(s) return 'refuse' end"); }),
             Says("add `function offer(s)`"));
  CHECK_THAT(testing::refusal([&] {
               agreed("function respond(s) return 'refuse' end function offer(s) return 60 end");
             }),
             Says("it returned 60"));
}

TEST_CASE("a field counts as written only after a dot or a quote, and outside comments") {
  const auto fields = lua::Source(Value(R"(
    local upper = s. open -- s.lead
    --[[ s.round
    s.rounds ]] return "a -- \"b", s['points'], s.dice)"))
                          .fields();
  for (const char* name : {"open", "points", "dice"}) CHECK(fields.contains(name));
  for (const char* name : {"upper", "lead", "round", "rounds"}) CHECK_FALSE(fields.contains(name));
}

TEST_CASE("boxes can be looked up in any spelling, and a list of them is a set too") {
  const std::string script = testing::script_setting("script", R"(function box(s)
    assert(s.open.full_house == true and s.open.ones == nil and #s.open == 1)
    assert(s.points.full_house == s.points["full-house"] and s.points.ones == nil)
    return "Full_House"
  end)");
  CHECK(testing::exact_value("yahtzee", {"rules.boxes=full-house", "players=script", script},
                             "score") > 0);
}

}  // namespace
}  // namespace alea
