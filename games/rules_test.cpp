// Each rule of each game, played with chosen dice.

#include "games/bargaining/bargaining.hpp"
#include "games/duel/duel.hpp"
#include "games/monopoly_turns/monopoly_turns.hpp"
#include "games/yahtzee_attempt/yahtzee_attempt.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

using testing::traced;

TEST_CASE("duel: the higher sum takes the round, and starts alternate") {
  const auto outcome = [](Names settings, const std::vector<int>& faces) {
    settings.insert(settings.end(), {"rules.dice=1", "rules.rolls=1"});
    return traced("duel", settings, faces).values[Duel::kResult];
  };
  CHECK(outcome({}, {6, 1, 1, 6}) == Duel::kFirstSeatWins);
  CHECK(outcome({}, {6, 1, 6, 1}) == Duel::kDrawn);
  CHECK(outcome({}, {3, 3, 4, 3}) == Duel::kSecondSeatWins);
  CHECK(outcome({"rules.last_responder=1"}, {6, 1, 1, 6}) == Duel::kFirstSeatWins);
  CHECK(outcome({"rules.last_responder=2"}, {6, 1, 1, 6}) == Duel::kSecondSeatWins);
  CHECK(outcome({"rules.last_responder=1", "rules.rounds=1"}, {6, 1}) == Duel::kSecondSeatWins);
}

TEST_CASE("duel: a die kept earlier may be rolled again") {
  const Names settings = {"seats=1", "players=threshold", "strategies.threshold.keep_from=[2,5]"};
  CHECK(traced("duel", settings, {3, 6, 1}).values[Duel::kResult] == 7);
}

TEST_CASE("attempt: each goal is what the rules say") {
  const auto [goal, faces, shows] = GENERATE(table<std::string, std::vector<int>, bool>({
      {"yahtzee", {2, 2, 2, 2, 2}, true},
      {"yahtzee", {2, 2, 2, 2, 1}, false},
      {"four-of-a-kind", {2, 2, 2, 2, 2}, true},
      {"four-of-a-kind", {2, 2, 2, 1, 1}, false},
      {"three-of-a-kind", {5, 1, 5, 6, 5}, true},
      {"three-of-a-kind", {1, 1, 2, 2, 3}, false},
      {"full-house", {4, 1, 4, 1, 4}, true},
      {"full-house", {4, 4, 4, 4, 1}, false},
      {"full-house", {4, 4, 4, 4, 4}, false},
      {"small-straight", {1, 2, 3, 4, 6}, true},
      {"small-straight", {2, 3, 3, 4, 5}, true},
      {"small-straight", {1, 2, 3, 5, 6}, false},
      {"large-straight", {6, 5, 4, 3, 2}, true},
      {"large-straight", {1, 3, 4, 5, 6}, false},
  }));
  CAPTURE(goal, faces);
  const auto trace = traced("yahtzee-attempt", {"rules.rolls=1", "rules.goal=" + goal}, faces);
  CHECK(trace.values[Attempt::kSuccessRoll] == (shows ? 1 : 0));
}

TEST_CASE("attempt: commonest switches from a pair, and stubborn does not") {
  const auto commonest =
      traced("yahtzee-attempt", {"players=commonest"}, {2, 2, 1, 3, 4, 5, 5, 5, 5, 5});
  CHECK(commonest.values[Attempt::kSuccessRoll] == 3);
  const auto stubborn =
      traced("yahtzee-attempt", {"players=stubborn"}, {2, 2, 1, 3, 4, 5, 5, 5, 2, 2, 1});
  CHECK(stubborn.values[Attempt::kGroup] == 4);
}

// Where the token ends, and after how many rolls.
std::pair<std::int64_t, std::int64_t> token(int turns, int start, Names settings,
                                            const std::vector<int>& faces) {
  settings.push_back("rules.turns=" + std::to_string(turns));
  settings.push_back("rules.start=" + std::to_string(start));
  const auto values = traced("monopoly-turns", settings, faces).values;
  return {values[MonopolyTurns::kPosition], values[MonopolyTurns::kRolls]};
}
using Rest = std::pair<std::int64_t, std::int64_t>;

TEST_CASE("monopoly: doubles roll again, and the third goes to jail") {
  CHECK(token(1, 0, {}, {2, 2, 3, 3, 1, 2}) == Rest(13, 3));
  CHECK(token(1, 0, {}, {2, 2, 3, 3, 1, 1}) == Rest(40, 3));
  CHECK(token(1, 0, {"rules.doubles=false"}, {2, 2}) == Rest(4, 1));
}

TEST_CASE("monopoly: going to jail ends the turn, even on a double") {
  CHECK(token(1, 26, {}, {2, 2}) == Rest(40, 1));
  CHECK(token(1, 0, {}, {1, 1, 2}) == Rest(40, 1));
  CHECK(token(1, 27, {"rules.go_to_jail=false"}, {1, 2}) == Rest(30, 1));
}

TEST_CASE("monopoly: cards move the token, and a card square draws again") {
  CHECK(token(1, 31, {}, {2, 3, 6}) == Rest(5, 1));       // the next railroad, past Go
  CHECK(token(1, 17, {}, {2, 3, 8}) == Rest(28, 1));      // the next utility
  CHECK(token(1, 31, {}, {2, 3, 9, 1}) == Rest(0, 1));    // back three, then to Go
  CHECK(token(1, 31, {}, {2, 3, 9, 16}) == Rest(33, 1));  // back three, and stay
  CHECK(token(1, 31, {"rules.cards=false"}, {2, 3}) == Rest(36, 1));
}

TEST_CASE("monopoly: the ways out of jail") {
  CHECK(token(1, 40, {}, {2, 2, 2, 3}) == Rest(19, 2));
  CHECK(token(1, 40, {"players=stay"}, {2, 2}) == Rest(14, 1));
  CHECK(token(2, 40, {"players=stay"}, {1, 2, 1, 2}) == Rest(40, 2));
  CHECK(token(3, 40, {"players=stay"}, {1, 2, 1, 2, 1, 2}) == Rest(13, 3));
  const Names again = {"players=stay", "rules.jail_doubles_roll_again=true"};
  CHECK(token(1, 40, again, {2, 2, 1, 1, 2, 2}) == Rest(40, 3));
}

TEST_CASE("bargaining: a deal, a breakdown and a deadline pay as of their round") {
  const auto second_payoff = [](Names settings, const std::vector<int>& faces) {
    settings.insert(settings.end(),
                    {"players=conceder", "strategies.conceder.step=0.2", "rules.outside=[0,0.25]",
                     "rules.discount=[0.9,0.5]", "rules.utility_exponent=[1,0.5]"});
    return static_cast<double>(
               traced("bargaining", settings, faces).values[Bargaining::kSecondPayoff]) *
           kFixedPointUnit;
  };
  CHECK_THAT(second_payoff({}, {}), Near(0.25 * std::sqrt(0.5), 1e-9));
  CHECK_THAT(second_payoff({"rules.breakdown=0.1"}, {1, 2}), Near(0.5 * 0.5, 1e-9));
  CHECK_THAT(second_payoff({"rules.rounds=1", "rules.breakdown=0.1"}, {}), Near(0.5, 1e-9));
}

}  // namespace
}  // namespace alea
