// Files as people write them, and what they are told when they slip.

#include "core/toml.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/process.hpp"

namespace alea {
namespace {

using testing::run_alea;

std::string utf16(const std::string& ascii, bool little_endian) {
  std::string bytes = little_endian ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : ascii) bytes += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

TEST_CASE("a config as people save or type it gives the clean file's result") {
  const std::string clean =
      "game = \"yahtzee-attempt\"\ngames = 2000\nseed = 5\nplayers = [\"face\"]\n"
      "[rules]\ngoal = \"three-of-a-kind\"\n";
  const std::string other =
      GENERATE_REF("\xEF\xBB\xBF" + clean, join(split(clean, '\n'), "\r\n"),
                   join(split(clean, '\n'), "\r"), utf16(clean, true), utf16(clean, false),
                   std::string("Game = 'Yahtzee_Attempt'\nGAMES = '2k'\nseed = '5'\nplayers = "
                               "'Face'\n[Rules]\nGoal = 'Three_Of_A_Kind'"),
                   std::string("game = 'yahtzee-attempt'\ngames = '2,000'\nseed = 5.0\nplayers = "
                               "'face'\nrules.goal = 'three-of-a-kind'"));
  const std::string mended = GENERATE_REF(
      "```toml\n" + clean + "```\n",
      std::string("game =\u00A0'yahtzee-attempt'\ngames = 2,000 # 1,5\nseed = 5\nplayers = "
                  "'face'\nrules = { goal = 'three-of-a-kind' }\nround_robin = FALSE"),
      std::string("game = 'yahtzee-attempt'\ngames = 2k\nseed = 5\nplayers = 'face'\nrules.goal = "
                  "'three-of-a-kind'"));
  const testing::Scratch folder;
  const auto result = [&](const std::string& text) {
    return run_alea({"run", folder.write("mes dés/c 1.toml", text), "--format", "csv"}).out;
  };
  CHECK_THAT(result(clean), Says("face,success,,,2000,"));
  CHECK(result(other) == result(clean));
  CHECK(result(mended) == result(clean));
}

TEST_CASE("a faulty config gets exit 2, its place and its cure, and no result") {
  const std::string duel = "game = 'duel'\n";
  const auto [text, message] = GENERATE_REF(table<std::string, std::string>({
      {"", ":1:1: error: the config names no game"},
      {"gmae = 'duel'", ":1:1: error: unknown key 'gmae'; did you mean 'game'?"},
      {"game = 'yatzee'", ":1:8: error: unknown game 'yatzee'; did you mean 'yahtzee'?"},
      {"game = “duel”", ":1:8: error: 'game = “duel”' is not valid TOML. Replace the curly quotes"},
      {"game = duel", "Put text in straight quotes"},
      {"game = 5", "'game' must be text; found 5"},
      {duel + "[[", ":2:3: error:"},
      {duel + "games = 1,5", "Write a decimal with a point"},
      {duel + "games = '1,5'",
       ":2:9: error: 'games' must be a whole number from 1 to 1,000,000,000,000,000; found '1,5'. "
       "A comma"},
      {duel + "games = 0,500", "a comma may only group thousands"},
      {duel + "x = " + std::string(40, '[') + std::string(40, ']'),
       "'x' is nested more than 32 deep"},
      {duel + "x = [" + join(Names(300'000, "1")) + "]", "at most 250,000 values"},
      {duel + "rules.sides = 1000", "too large to solve exactly"},
      {duel + "games = true", "found true"},
      {duel + "games = -5", "found -5"},
      {duel + "games = 2026-01-01", "found a date or a time in 'games'"},
      {duel + "games = 1\nGames = 2", ":3:1: error: 'Games' is already given as 'games'"},
      {duel + "rounds = 3", ":2:1: error: 'rounds' is a rule; put it under a [rules] line"},
      {duel + "[rules]\nseed = 3", ":3:1: error: 'seed' does not belong in [rules]; move it above"},
      {duel + "[rules]\nronds = 3",
       ":3:1: error: unknown rule 'ronds'; did you mean 'rounds'? Allowed: dice, sides,"},
      {duel + "[rules]\ndice = 1000000000",
       ":3:8: error: 'dice' must be a whole number from 1 to 100; found 1000000000"},
      {duel + "rules = 3", "'rules' must be a table; found 3"},
      {duel + "players = ['solo', 'optimel']",
       ":2:20: error: unknown strategy 'optimel'; did you mean 'optimal'?"},
      {duel + "players = ['solo', 'solo', 'solo']", "duel has 1 to 2 seats; found 3 in 'players'"},
      {duel + "players = []", "'players' must be a list of 1 to 100 values"},
      {duel + "seats = 1\nplayers = ['solo', 'solo']", "names 2 strategies for 1 seat"},
      {duel + "seats = 1\nplayers = 'bold'", ":3:11: error: 'bold' needs an opponent"},
      {duel + "players = 'best_response'", "needs another strategy to respond to"},
      {duel + "[strategies.idle]\nkeep_from = [1, 2]",
       "the strategy 'idle' needs a line like kind = \"threshold\""},
      {duel + "players = 2", ":2:11: error: 'players' names their strategies; for how many play"},
      {duel + "players = 'a.lua'", "kind = \"script\" and file = \"a.lua\""},
      {duel + "players = ['solo', 'solo'\n[rules]", "Close the list before this with ]"},
      {duel + "metric = 'sum>=9'", "NAME[>=k] or NAME[<=k], with the brackets"},
      {duel + "[strategies.idle]\nkind = 'solo'\nface = 1", ":4:1: error: unknown setting 'face'"},
      {duel + "[strategies]\nkind = 'solo'", "inside a strategy's own table"},
      {duel + "players = 'threshold'\nstrategies.threshold.keep_from = [5]",
       ":3:34: error: 'keep_from' must be 2 faces"},
      {duel + "metric = 'wins[1]'",
       ":2:10: error: unknown metric 'wins[1]'; did you mean 'win[1]'?"},
      {duel + join(Names(40'000, "a"), ".") + " = 1",
       ":2:1: error: a dotted key may have at most 16 parts"},
      {duel + "# caf\xE9", "Save the file as UTF-8"},
      {"game = 'yahtzee-attempt'\nrules.rolls = 'unlimted'", "did you mean 'unlimited'?"},
      {"game = 'yahtzee-attempt'\nrules.weights = [1, 2]", "one weight for each of the 6 sides"},
      {"game = 'monopoly-turns'\nrules.board = 'usa'", "did you mean 'us'?"},
      {"game = 'monopoly-turns'\nrules.board = 'lost.toml'", ":2:15: error: cannot read"},
      {"game = 'monopoly-turns'\nrules.start = 41", "from 0 to 40 (In Jail)"},
      {"game = 'bargaining'\nrules.discount = 0.9",
       "'discount' must be a list of 2 values; found 0.9"},
      {"game = 'bargaining'\nrules.power = nan", "inf and nan cannot be used in 'rules.power'"},
      {"game = 'bargaining'\n[rules]\ndiscount = [nan, 0.9]",
       ":3:13: error: inf and nan cannot be used in 'rules.discount'"},
      {"game = 'bargaining'\n[rules]\ndiscount = [ # = [\n0.9,\n1e999]",
       "in the value of 'discount', is not valid TOML. Write a number"},
      {duel + "games = '10.000'", "write 10000 or 10"},
      {duel + "rules.dice = 13", "this duel has 13 dice, and the limit is 12"},
      {duel + "rules.dice = 17", "too large to solve exactly"},
      {duel + "rules.dice = 17\nplayers = ['best_response', 'solo']", "too large to solve"},
      {duel + "rules.dice = 18\nplayers = 'bold'", "too large to solve exactly"},
      {duel + "rules.sides = 300", "too large to solve exactly"},
      {duel + "rules = { dice = 12, rounds = 30 }", "too large to solve exactly"},
      {"{\"format\": 2}", "this file has format 2"},
      {"{\"format\": 1,\n \"conf", ":2:7: error: the JSON is damaged"},
  }));
  CAPTURE(text.substr(0, 100));
  const testing::Scratch folder;
  const std::string path = folder.write("c.toml", text);
  const auto outcome = run_alea({"run", path});
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK(outcome.errors.starts_with(path));
  CHECK_THAT(outcome.errors, Says(message));
}

TEST_CASE("a faulty command line gets exit 2 and its cure") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"valdate C", "unknown command 'valdate'; did you mean 'validate'?"},
      {"run", "`run` takes a CONFIG"},
      {"run C C", "`run` takes one CONFIG"},
      {"run /", "it is a folder"},
      {"run C --gmes 5", "unknown flag '--gmes'; did you mean '--games'?"},
      {"run C --rounds 3", "unknown flag '--rounds'. Allowed"},
      {"run C --sweep x", "unknown flag '--sweep'. Allowed"},
      {"run C rules.rounds=3", "Give any key of a config with --set"},
      {"run dual", "did you mean 'duel'?"},
      {"run C --alpha 0.1", "--alpha does not apply to `run`"},
      {"run C --games", "see `alea run --help`"},
      {"run C --games -1", "--games: error: 'games' must be a whole number from 1"},
      {"run C --games 10.000", "A point may start decimals or group thousands: write 10000 or 10"},
      {"run C --set rules={dice=[nan]}", "--set: error: inf and nan cannot be used in 'dice'"},
      {"run C --set rules.dice=nan", "--set: error: 'dice' must be"},
      {"run C --all=some", "--all: error: this takes no value, or else true or false"},
      {"run C --each a.csv --each b.csv",
       "--each: error: this is given as both 'a.csv' and 'b.csv'"},
      {"run C --checkpoint a --checkpoint b", "--checkpoint: error: this is given as both"},
      {"validate C --observed a --observed b", "--observed: error: this is given as both"},
      {"validate C --against C --against duel", "--against: error: this is given as both"},
      {"explain C --at dice=[4,4] --at rolls_left=1", "--at: error: this is given as both"},
      {"run C --threads 0", "'--threads' must be a whole number from 1"},
      {"run C --kernel avx", "did you mean 'avx2'?"},
      {"run C --format xml", "\"table\", \"json\", \"csv\" or \"html\""},
      {"run C --set rules.rounds", "expected KEY=VALUE"},
      {"run C --set rules.ronds=2", "--set: error: unknown rule 'ronds'"},
      {"run C --set game.x=2", "'game' is not a table"},
      {"run C --set players[1]=solo", "set it whole"},
      {"run C --out /no/such/folder.json", "--out: error: cannot write"},
      {"run C --out result.xlsx", "end it in .json"},
      {"run C --out C --format json", "this command also uses"},
      {"validate C --alpha 2", "'--alpha' must be a number"},
      {"trace C", "add --seed N"},
      {"trace C --seed 1 --index 1e6", "the games 0 to 999999"},
      {"trace C --dice 4,7", "face number 2 is 7"},
      {"trace C --dice 4,4", "needs more than the 2 faces"},
      {"trace C --set seats=1 --dice 6,6,1", "over after 2 of the 3 faces"},
      {"explain C --at dice=[4,4]", "give 'rolls_left' from 1 to 2"},
      {"explain C --at dice=[4,7],rolls_left=1", "2 faces from 1 to 6"},
      {"explain C --at dice=[4,4],rolls_left=1,lead=1", "no lead of 1 is possible in round 1"},
      {"explain C --at dice=[4,4],targt=1", "did you mean 'target'?"},
      {"list dual", "did you mean 'duel'?"},
  }));
  CAPTURE(line);
  const testing::Scratch folder;
  Names arguments = split(line, ' ');
  std::ranges::replace(arguments, std::string("C"), folder.write("c.toml", "game = 'duel'"));
  const auto outcome = run_alea(arguments);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.errors, Says(message));
}

TEST_CASE("a slip in a file's name is met with the file beside it") {
  const testing::Scratch folder;
  const std::string meant = folder.write("raid.toml", "game = 'duel'");
  for (const char* slip : {"raid", "raid.tml", "riad.toml"})
    CHECK_THAT(run_alea({"run", folder.path(slip)}).errors, Says("did you mean '" + meant + "'?"));
  CHECK_THAT(run_alea({"run", folder.path("other.toml")}).errors, Says("check the path"));
}

TEST_CASE("a decimal may start with its point") {
  const Value read = parse_toml("a = .5\nb = [.25,-.5]\nc = { 'd'.1 = '.5' }", "c.toml");
  CHECK(read.find("a")->number() == 0.5);
  CHECK(to_string(*read.find("b")) == "[0.25, -0.5]");
  CHECK(to_string(*read.find("c")->find("d")->find("1")) == "\".5\"");
}

TEST_CASE("what is ignored or read as nil gets one note, and the run goes on", "[process]") {
  const testing::Scratch folder;
  folder.write("g.lua",
               "rules = { goal = 1 }\nfunction start() return {} end\n"
               "function step(s) if busted or rules.gaol or os then lose() else win() end end");
  const std::string script =
      "strategies.a = { kind = 'script', params = { n = 1, m = 2 }, "
      "source = 'function keep(s) return params.n and {} end' }\n";
  const auto [config, notes] = GENERATE_REF(table<std::string, Names>({
      {"game = 'g.lua'", {"line 3 of the game reads the global 'busted'", "reads 'rules.gaol'"}},
      {"game = 'duel'\nplayers = 'a'\n" + script, {"reads params.m"}},
      {"game = 'duel'\nstrategies.a.kind = 'bold'", {"to seat 'a', name it in 'players'"}},
      {"game = 'duel'\nstrategies.optimal = {}", {}},
  }));
  const auto outcome =
      testing::Process({testing::alea_path(), "run", folder.write("c.toml", config), "--games=1e4"})
          .wait();
  CHECK(outcome.status == 0);
  CHECK(std::ranges::count(outcome.errors, '\n') == std::ssize(notes));
  for (const std::string& note : notes) CHECK_THAT(outcome.errors, Says(note));
}

TEST_CASE("--set reaches any key, down to one item of a list") {
  const Scenario scenario = testing::scenario_of(
      "duel", {"players=[mine,solo]", "strategies.mine={kind='threshold',keep_from=[4,3]}",
               "strategies.mine.keep_from[2]=6", "players[2]=bold", "games=010"});
  CHECK(scenario.games() == 10);
  CHECK(scenario.setup().players[0].settings.wholes("keep_from") == std::vector{4, 6});
  CHECK(scenario.setup().players[1].kind == "bold");
}

}  // namespace
}  // namespace alea
