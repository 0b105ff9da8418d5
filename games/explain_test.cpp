// What `explain` promises of every game.
#include <algorithm>

#include "io/fields.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::explain_test {
namespace {

TEST_CASE("explain: every game answers for every kind of metric, or says why not") {
  const auto [game, at, metrics] = GENERATE(table<std::string, std::string, Names>({
      {"bargaining", "round=2 offered=0.3", {"agreed", "share[1]", "nash[1]"}},
      {"monopoly-turns", "tries=1", {"share[3]", "long_run[3]"}},
      {"monopoly", "cash=100", {"turns"}},
      {"yahtzee-attempt", "dice=[1,2,2,4,5] rolls_left=1", {"pattern[3+2]", "rolls"}},
  }));
  for (const std::string& metric : metrics) {
    for (const char* better : {"better=lower", "better={near=1}"}) {
      Scenario scenario = testing::scenario_of(game, {"metric=" + metric, better});
      CAPTURE(game, metric, better);
      CHECK(std::ranges::any_of(scenario.explain(), [&](const Section& section) {
        return section.text.find(metric) != std::string::npos;
      }));
      CHECK_THAT(scenario.advise(parse_fields(at, {})).at(0).text, Says(metric));
    }
  }
}

}  // namespace
}  // namespace alea::explain_test
