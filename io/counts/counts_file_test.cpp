#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

// Against one roll of one four-sided die, unless the flags say otherwise.
testing::Outcome observe(const std::string& csv, const Names& flags = {}) {
  const testing::Scratch folder;
  Names arguments = {
      "validate",
      folder.write("c.toml", "game = 'duel'\nseats = 1\nrules = {dice=1, sides=4, rolls=1}"),
      "--observed", folder.write("seen.csv", csv)};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return testing::run_alea(arguments);
}

TEST_CASE("counts are read in any of the usual layouts") {
  const std::string csv = GENERATE(
      "metric,count\nsum[=1],1000\nsum[=2],990\nsum[=3],1030\nsum[=4],980\n",
      "\xEF\xBB\xBFOur "
      "rolls;\r\n\r\nSum;Count\r\n4;980\r\n1;1,000\r\n;\r\n2;990\r\n3;1030\r\nTotal;4000\r\n",
      "metric\tindex\tcount\tgames\nsum\t1\t1000\t4000\nsum\t2\t990\t4000\nsum\t3\t1030\t4000\nsum"
      "\t4\t980\t4000",
      "\"count\",\"sum\",\"who\"\n\"1,000\",1,a\n990,2,b\n1030,3.0,c\n980,4,d\n");
  const auto outcome = observe(csv, {"--format", "csv"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Says("optimal,sum,3,,4000,0.2575,"));
}

constexpr const char* kThreeTenthsOnes = "optimal,sum,1,,100,0.3,";

TEST_CASE("counts are read as R, pandas and spreadsheets write them") {
  // A header, the pattern of a row, and a footer. In a row, N is its number, V a value, C its
  // count.
  const auto [header, pattern, footer] = GENERATE(table<std::string, std::string, std::string>({
      {R"("","sum","Freq")", R"("N","V",C)", R"("5",NA,0)"},  // write.csv(table(sum))
      {R"("","Var1","Freq")", R"("N","V",C)", R"("5","Sum",100)"},
      {R"("";"rolls";"Freq")", R"("N";"V";C)", ""},
      {R"("","x")", R"("V",C)", ""},             // write.csv(c(table(sum)))
      {R"("Var1" "Freq")", R"("N" "V" C)", ""},  // write.table
      {R"("sum","Freq")", R"("N","V",C)", ""},
      {"sum\tFreq", "N\tV\tC", ""},
      {"sum Freq", "V C", ""},
      {R"("x")", R"("V" C)", ""},
      {"", "V,C", ""},  // value_counts().to_csv() in pandas 0, 1 and 2
      {",sum", "V,C", ""},
      {"sum,count", "V.0,C", ""},
      {",index,sum", "N,V,C", ""},
      {",0", "V,C", ""},
      {"sum,0,", "V,C,", ""},  // groupby("sum").size()
      {",sum,size", "N,V,C", ""},
      {"sum,sum", "V,C", ""},
      {"Row Labels,Count of sum,Sum of sum", "V,C,9", "(blank),,\nGrand Total,100,36"},
      {"Count of sum,\nsum,Total", "V,C", "Grand Total,100"},
      {"Filter,\n,\nsum,Count - sum", "V,C", "(empty),\nTotal Result,100"},
      {"sum,COUNTA of sum\n,0", "V,C", "Grand Total,100"},
      {"sum,count", "V,C", "games,100\ntotal,100"},
      {"sum,count", "V,C", "(blank),7\ntotal,107"},
  }));
  std::string csv = header + "\n";
  int number = 0;
  for (const auto& [value, count] : {std::pair("1", "30"), {"2", "25"}, {"4", "25"}, {"3", "20"}}) {
    const std::string numbered = join(split(pattern, 'N'), std::to_string(++number));
    csv += join(split(join(split(numbered, 'V'), value), 'C'), count) + "\n";
  }
  CAPTURE(csv);
  const auto outcome = observe(csv + footer, {"--format", "csv"});
  CHECK(outcome.errors.empty());
  CHECK_THAT(outcome.out, Says(kThreeTenthsOnes) && Says("optimal,sum,3,,100,0.2,"));
}

TEST_CASE("a log with a row for each game is counted") {
  const auto [header, pattern, footer] = GENERATE(table<std::string, std::string, std::string>({
      {"sum", "V", ""},
      {"", "V", ""},
      {"Our 100 rolls\nroll", "V", ""},
      {",sum", "N,V", ""},
      {",0", "N,V", ""},
      {R"("","x")", R"("N",V)", ""},
      {R"("game" "sum")", R"("N" N V)", ""},
      {"game,sum", "N,V", "Total,240"},
      {"#;who;Sum", "N;Ann;V", "101;Ann;NA"},
      {"n,sum", "N,V", ""},
      {"sum,seconds", "V,1.5", ""},
  }));
  std::string csv = header + "\n";
  for (int game = 0; game < 100; ++game) {
    const std::string value(1, "1234123412"[game % 10]);
    csv += join(split(join(split(pattern, 'N'), std::to_string(game + 1)), 'V'), value) + "\n";
  }
  CAPTURE(header);
  CHECK_THAT(observe(csv + footer, {"--format", "csv"}).out, Says(kThreeTenthsOnes));
}

TEST_CASE("what is assumed of a file, or left out of it, is said") {
  CHECK_THAT(observe("face,count\n1,2").out, Says("column 'face' is taken to be sum"));
  CHECK_THAT(observe("sum\n1\nNA\n1").out, Says("Each row is taken") && Says("1 game."));
  CHECK_THAT(observe("sum\n1\n1", {"--games", "3"}).errors, Says("but --games gives 3"));
  CHECK_THAT(observe("sum\n1\n1", {"--seed", "3"}).errors, Says("--seed has no effect"));
}

TEST_CASE("the file of --each gives the estimates of its run") {
  const testing::Scratch folder;
  const std::string lua = folder.write("g.lua", R"(
    metrics = { { name = "n", up_to = 4 }, "twice" }
    function start() return {} end
    function step() local n = roll(6) record("n", n) record("twice", 2 * n) finish() end)");
  const auto [name, metric] = GENERATE(table<std::string, std::string>({
      {"duel", "draw"},
      {"yahtzee-attempt", "group[3]"},
      {"yahtzee-attempt", "success"},
      {"monopoly-turns", "position[24]"},
      {"g.lua", "n[>=4]"},
  }));
  const std::string game = name == "g.lua" ? lua : name;
  const std::string log = folder.path("each.csv");
  const auto run = testing::json_of({"run", game, "--games", "2000", "--seed", "1", "--each", log});
  const auto read = testing::json_of({"validate", game, "--observed", log});
  CHECK(read["verdict"] != "disagree");
  CHECK(read["results"][0]["metrics"].at(metric).at("estimate") ==
        run["results"][0]["metrics"].at(metric).at("estimate"));
}

TEST_CASE("a game with several metrics needs a column's name, and adds up its last outcome") {
  const testing::Scratch folder;
  const std::string lua = folder.write("g.lua", R"(
    metrics = { { name = "sum", up_to = 3 }, "win" }
    function start() return {} end
    function step() record("sum", roll(4)) if roll(2) == 1 then win() else lose() end end)");
  const auto read = [&](const std::string& csv, const Names& flags) {
    return testing::run_alea(testing::with(
        {"validate", lua, "--observed", folder.write("seen.csv", csv), "--format", "csv"}, flags));
  };
  const std::string unnamed = "Var1,Freq\n1,25\n2,25\n3,20\n4,30";
  CHECK_THAT(read(unnamed, {}).errors, Says("one of: sum, win") && Says("--metric"));
  CHECK_THAT(read(unnamed, {"--metric", "sum"}).out, Says(",100,0.5,"));
  CHECK(read(unnamed, {"--metric", "sum"}).status == 0);
  CHECK_THAT(read("win,Freq\nFALSE,55\nTRUE,45", {}).out, Says("win,,,100,0.45,"));
  CHECK_THAT(read("sum\n1.000\n2", {}).errors,
             Says("seen.csv:2:1: error: '1.000' could be 1 or 1000"));
}

TEST_CASE("counts that are off fail, singly or as a distribution") {
  CHECK_THAT(observe("sum,count\n1,1090\n2,1090\n3,910\n4,910").out,
             Says("1 of 5 tests failed") && Says("the distribution of sum"));
  CHECK(observe("metric,count\nsum[>=3],700\ngames,1000").status == 1);
  CHECK(observe("metric,count\nsum[>=3],510", {"--games", "1000"}).status == 0);
  CHECK_THAT(observe("sum,count\n1,2\n5,1").out, Says("impossible"));
  // In a frequency table, a face with no row never came up.
  CHECK_THAT(observe("sum,count\n1,40\n2,40\n3,40").out, Says("DISAGREE") && Says("sum[=4]"));
}

TEST_CASE("counts that cannot be tested are refused at their line") {
  const auto [csv, message] = GENERATE(table<std::string, std::string>({
      {"sum,count", "seen.csv:1:1: error: found no counts"},
      {"1,2\n3,4", "seen.csv:1:1: error: this could be how often each sum came up"},
      {",sum\n1,2\n2,4\n3,1\n4,2", "`sum,count` for the one, or `game,sum` for the other"},
      {",sum,who\n1,30,a\n2,25,b\n3,25,c", "this could be how often each sum came up"},
      {"red,blue,count\n1,2,3", "name one 'metric', or one of: sum"},
      {"sum,Anzahl\n1,30\n2,25", "unclear whether column 2, 'Anzahl', holds counts"},
      {"Row Labels,Sum of sum\n1,30\n2,50", "no column says what was counted"},
      {"sum,count,count\n1,2,3", "columns 2 and 3 have headings for counts"},
      {"die,sum,Freq\na,1,5\nb,1,7", "seen.csv:3:1: error: sum[=1] is already counted"},
      {"sum,Freq\n1,0.25\n2,0.75", "seen.csv:2:1: error: '0.25' suggests proportions"},
      {",sum\n1,0.25\n2,0.75", "'0.25' suggests proportions"},
      {"sum;Freq\n1;0,25\n2;0,75", "'0,25' suggests proportions"},
      {"Row Labels,Count of sum\n1,25%\n2,75%", "'25%' suggests proportions"},
      {"sum,proportion\n1,1", "'proportion' suggests proportions"},
      {"sum,percent\n1,25\n2,75", "'percent' suggests proportions"},
      {"metric,count\nsum[=1],70\ngames,300\ntotal,600",
       "seen.csv:4:1: error: line 4 gives 600 games, but line 3 gives 300; keep only"},
      {"sum,count\n1,10.000", "seen.csv:2:1: error: 'count' must be a whole number"},
      {"sum,count\n1,5\ntotal,10.000", "write 10000 or 10"},
      {"sum,count\n1,5\n2,5\n,10", "seen.csv:4:1: error: this last row has a count and no label"},
      {"game,sum\n1,3\n2,3\n,6", "seen.csv:4:1: error: this row has no game number"},
      {"game,sum\n1,3\n1,3\n2,4", "seen.csv:3:1: error: game 1 also has the row before"},
      {"metric,count\nsum[=1],5", "seen.csv:2:1: error: it is unclear out of how many games"},
      {"metric,count\nsum,5", "a count cannot test it"},
      {"metric,count\nsun[=1],5", "did you mean 'sum[=1]'?"},
      {"sum,count\n1,5\n1,6", "seen.csv:3:1: error: sum[=1] is already counted on line 2"},
      {"sum,count\n# a note\n1,5\n#N/A,5", "seen.csv:4:1: error: unknown metric"},
      {"sum,count\n1,-5", "'count' must be a whole number"},
      {"sum,count\n1,1,000", "more cells than the header"},
      {"sum,count\n1,5\ntotal,4", "5 is more than the 4 games"},
      {"sum,count\n1,5\n2,5\ntotal,11", "add up to 10, but 11 games"},
  }));
  CAPTURE(csv);
  const auto outcome = observe(csv);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.errors, Says(message));
}

}  // namespace
}  // namespace alea
