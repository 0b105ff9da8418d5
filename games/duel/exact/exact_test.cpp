#include "games/duel/exact/exact.hpp"

#include <cmath>

#include "games/duel/exact/match.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact {
namespace {

using testing::exact_value;
using testing::solved;

struct Seated {
  explicit Seated(const Names& settings)
      : setup(testing::scenario_of("duel", settings).setup()),
        game(setup),
        seats(policies(game, setup)) {}

  std::string keep(int seat, const Hand& dice, int rolls_left, MatchState at,
                   int target = 0) const {
    EnumeratingRng rng;
    return to_string(
        dice.only(seats[seat].keep({{dice, rolls_left}, at.round, at.lead, target}, rng).dice));
  }

  Setup setup;
  Duel game;
  std::vector<DuelPolicy> seats;
};

TEST_CASE("the thesis: the solo turn") {
  const Solution turn = solved("duel", {"seats=1"});
  CHECK(turn.metrics.at("sum").fraction == "28/3");
  CHECK(turn.metrics.at("sum[=2]").fraction == "1/324");
  CHECK(turn.metrics.at("sum[=8]").fraction == "11/108");
  const Seated solo({"seats=1"});
  CHECK(solo.keep(0, {4, 5}, 2, {1, 0}) == "5");
  CHECK(solo.keep(0, {3, 4}, 1, {1, 0}) == "4");
  // With five sides, a 3 is as good as a new roll, and more dice win the tie.
  CHECK(Seated({"seats=1", "rules.sides=5"}).keep(0, {2, 3}, 1, {1, 0}) == "3");
}

TEST_CASE("the thesis: the last round in its three situations") {
  const auto [players, win, draw] = GENERATE(table<std::string, double, std::string>({
      {"[bold,cautious]", 0.373594718475334, "31389983/136048896"},
      {"[normal,normal]", 0.393191856551339, "8215/52488"},
      {"[cautious,bold]", 0.437273360895189, "4883/52488"},
  }));
  const Solution round = solved("duel", {"rules.rounds=1", "players=" + players});
  CHECK_THAT(round.metrics.at("win[1]").value, Near(win));
  CHECK(round.metrics.at("draw").fraction == draw);
}

TEST_CASE("the thesis: a starter who must win keeps no 4 after the second roll") {
  const Seated bold({"players=bold"});
  for (int other = 1; other <= 4; ++other) CHECK(bold.keep(0, {4, other}, 1, {1, 0}) == "nothing");
}

TEST_CASE("the thesis: the responder's odds against a 9, in 46656ths") {
  const auto [kind, expected] = GENERATE(table<std::string, Names>({
      {"cautious", {"22416", "12792", "11448"}},
      {"normal", {"26664", "6792", "13200"}},
      {"bold", {"27624", "4392", "14640"}},
  }));
  const Seated seated({"players=" + kind});
  const Odds odds = Player(seated.game, seated.seats[1], {.fractions = true}).reply_to({1, 0}, 9);
  CHECK(Names{(odds.win * 46656).fraction(), (odds.draw * 46656).fraction(),
              (odds.loss * 46656).fraction()} == expected);
}

TEST_CASE("the thesis: two rounds, where whoever rolls last has the edge") {
  const Solution match = solved("duel");
  CHECK_THAT(match.metrics.at("win[1]").value, Near(0.316787269563345));
  CHECK_THAT(match.metrics.at("draw").value, Near(0.382866792057438));
  CHECK_THAT(match.metrics.at("win[2]").value, Near(0.300345938379217));
  CHECK_THAT(exact_value("duel", {"rules.last_responder=2"}, "win[2]"), Near(0.316787269563345));
  CHECK(Seated({}).keep(0, {4, 4}, 1, {1, 0}) == "4");
}

TEST_CASE("other matches have their independently computed values") {
  CHECK_THAT(exact_value("duel", {"rules.sides=4"}, "draw"), Near(0.349318994530165));  // has ties
  CHECK_THAT(exact_value("duel", {"rules.rounds=5"}, "draw"), Near(0.162276131743249));
  CHECK_THAT(exact_value("duel", {"rules.dice=3"}, "draw"), Near(0.404296583357825));
  CHECK_THAT(exact_value("duel", {"players=[best_response,solo]"}, "score[1]"),
             Near(0.524870190039235));
  const Names timid = {"players=[threshold,solo]", "strategies.threshold.keep_from=[4,3]"};
  CHECK_THAT(exact_value("duel", timid, "score[1]"), Near(0.4504021611302));
  CHECK(solved("duel", {"seats=1", "players=random"}).metrics.at("sum").fraction == "7");
}

TEST_CASE("no strategy does better against optimal than optimal does") {
  const std::string rounds = GENERATE("rules.rounds=3", "rules.rounds=6");
  const auto score = [&](const std::string& first, const std::string& second) {
    return exact_value("duel", {rounds, "players=[" + first + "," + second + "]"}, "score[1]");
  };
  const double value = score("optimal", "optimal");
  CHECK_THAT(score("best_response", "optimal"), Near(value));
  CHECK_THAT(score("optimal", "best_response"), Near(value));
  for (const std::string other : {"solo", "cautious", "normal", "bold", "threshold", "random"}) {
    CHECK(score(other, "optimal") < value);
    CHECK(score("optimal", other) > value);
    CHECK(score("best_response", other) >= score("optimal", other) - 1e-12);
  }
}

// With one die of two sides, a round is easy to draw and hard to win: after 2,000 rounds the gaps
// between leads are far below the smallest double.
TEST_CASE("a hopeless player still plays to win, where match values round to equal") {
  const Seated seated({"rules.rounds=2000", "rules.dice=1", "rules.sides=2", "rules.rolls=4"});
  const RoundSolver solver(seated.game);
  const Stakes hopeless =
      solve_match(seated.game, solver, std::nullopt, {1001, -1000}).stakes_asked;
  CHECK(hopeless.draw_over_loss == 0);
  CHECK(hopeless.win_over_draw == 1);
  const Stakes nearly = solve_match(seated.game, solver, std::nullopt, {1001, -999}).stakes_asked;
  CHECK(nearly.draw_over_loss > 0);
  CHECK(nearly.draw_over_loss < 1e-3);
}

TEST_CASE("in a match of 1,000 rounds, the keeps follow the lead to the last") {
  const Seated seated({"rules.rounds=1000"});
  // In round 501 seat 1 starts. 500 behind it needs every round; 500 ahead, one draw.
  CHECK(seated.keep(0, {4, 1}, 1, {501, -500}) == "nothing");
  CHECK(seated.keep(0, {4, 4}, 1, {501, 500}) ==
        Seated({"players=cautious"}).keep(0, {4, 4}, 1, {1, 0}));
  // The edge of the last roll fades as one over the root of the length.
  const double edge = solve(seated.game, seated.seats, seated.game.measures().settled(), {})
                          .metrics.at("score[1]")
                          .value -
                      0.5;
  CHECK_THAT(edge / (exact_value("duel", {"rules.rounds=250"}, "score[1]") - 0.5),
             Near(0.5, 0.005));
}

TEST_CASE("keeps come in the order that breaks ties") {
  const Hand hand = {2, 5, 5};
  Names keeps;
  for (const KeptDice& kept : all_keeps(hand)) keeps.push_back(to_string(hand.only(kept)));
  CHECK(keeps == Names{"2-5-5", "5-5", "2-5", "5", "2", "nothing"});
}

}  // namespace
}  // namespace alea::exact
