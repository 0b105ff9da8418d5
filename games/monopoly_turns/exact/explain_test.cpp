// What `explain` says of options and mistakes, against `solve` and against sums done by hand.
#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::monopoly_turns_explain_test {
namespace {

using testing::exact_value;
using testing::number_of;
using testing::options_at;
using testing::with;

TEST_CASE("explain: a choice in jail is valued over the rest of the turns") {
  const std::string metric = GENERATE("rolls", "share[40]", "position[20]", "visited[24]");
  const Names game = {"rules.start=40", "rules.turns=4", "metric=" + metric};
  const auto value = [&](const char* player, const char* choice, const char* turns) {
    return number_of(options_at("monopoly-turns", with(game, {player, turns}), "tries=0"), choice,
                     metric + " (own play)");
  };
  const auto solved = [&](const char* player, const char* turns) {
    return exact_value("monopoly-turns", with(game, {player, turns}), metric);
  };
  CHECK_THAT(value("players=stay", "try for doubles", "rules.turns=4"),
             Near(solved("players=stay", "rules.turns=4")));
  CHECK_THAT(value("players=leave", "pay and roll", "rules.turns=4"),
             Near(solved("players=leave", "rules.turns=4")));
  CHECK_THAT(value("players=leave", "try for doubles", "rules.turns=1"),
             Near(solved("players=stay", "rules.turns=1")));
  // Paying once, and staying in jail after that, is a game that starts just visiting.
  CHECK_THAT(
      value("players=stay", "pay and roll", "rules.turns=4"),
      Near(exact_value("monopoly-turns", with(game, {"players=stay", "rules.start=10"}), metric)));
}

}  // namespace
}  // namespace alea::monopoly_turns_explain_test
