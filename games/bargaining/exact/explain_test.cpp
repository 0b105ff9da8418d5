// What `explain` says of options and mistakes, against `solve` and against sums done by hand.
#include <cmath>

#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::bargaining_explain_test {
namespace {

using testing::as_played;
using testing::exact_value;
using testing::number_of;
using testing::options_at;
using testing::with;

TEST_CASE("explain: a bargainer's moves, with its own play and with the best") {
  const Names talks = {"players=[conceder,noisy]", "rules.breakdown=0.1", "rules.range=[100,200]",
                       "rules.outside=[0.1,0.2]"};
  const std::string metric =
      GENERATE("payoff[2]", "agreed", "rounds", "rounds[>=3]", "share[2]", "price");
  const Section at = options_at("bargaining", with(talks, {"metric=" + metric}), "round=1");
  CHECK_THAT(as_played(at, metric + " (own play)"),
             Near(exact_value("bargaining", talks, metric), 1e-11));
  const Section usual =
      options_at("bargaining", with(talks, {"better=higher", "metric=payoff[1]"}), "round=1");
  CHECK(usual.columns == Names{"move", "payoff", "conceder plays it", "payoff (best play)"});
}

TEST_CASE("explain: a bargainer's best play, near the start and near a far deadline") {
  // It waits for the conceder to come down to 0.1 in round 9.
  const Section early =
      options_at("bargaining", {"players=[fixed,conceder]"}, "round=2 offered=0.2");
  CHECK_THAT(number_of(early, "refuse", "payoff (best play)"), Near(0.9 * std::pow(0.9, 7)));
  CHECK_THAT(number_of(early, "accept", "payoff (best play)"), Near(0.2));
  const Section late = options_at(
      "bargaining",
      {"players=[equilibrium,fixed]", "rules.rounds=1000", "strategies.fixed.accept=0.3"},
      "round=999");
  CHECK_THAT(number_of(late, "ask 1", "payoff (best play)"), Near(0.9 * 0.5));
}

}  // namespace
}  // namespace alea::bargaining_explain_test
