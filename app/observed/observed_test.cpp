#include "alea/testing/catch.hpp"
#include "alea/testing/helpers.hpp"

namespace alea::app {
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
      {"1,2\n3,4", "seen.csv:1:1: error: found no counts under a 'count' column"},
      {"face,count\n1,2", "name one 'metric', or one of: sum"},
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
}  // namespace alea::app
