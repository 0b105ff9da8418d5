#include "include/alea/alea.hpp"

#include <array>
#include <atomic>

#include "testing/catch.hpp"

namespace alea {
namespace {

struct Race {
  std::array<int, 2> at;
  int seat;
};

// Each seat in turn goes a step, or gambles on three or none.
Game<Race> race(const std::string& name) {
  return {
      .terms = {.name = name,
                .seats = 2,
                .has_choices = true,
                .rules = {{"length", 3, 1, 50}},
                .metrics = {{"win"}, {.name = "gambles", .by_seat = true}}},
      .start = [](Play& /*play*/) { return Race{{0, 0}, 1}; },
      .step =
          [](Race& state, Play& play) {
            int& at = state.at[state.seat - 1];
            if (play.choose(state.seat, {"walk", "gamble"}) == 0) {
              ++at;
            } else {
              play.record("gambles", 1, state.seat);
              at += play.roll(3) == 3 ? 3 : 0;
            }
            if (at >= play.rule("length")) return play.win(state.seat);
            state.seat = 1 + (state.seat % play.seats());
          },
      .describe = [](const Race& state) { return StateFields{{"mine", state.at[state.seat - 1]}}; },
      .strategies = {{"walker", "walks", [](auto&&...) { return 0U; }},
                     {"gambler", "gambles", [](auto&&...) { return 1U; }},
                     {"lost", "takes no option", [](auto&&...) { return 2U; }}}};
}

Simulation added(const Game<Race>& game) {
  add_game(game);
  return Simulation("seed = 1\ngames = 20000\ngame = '" + game.terms.name + "'");
}

TEST_CASE("a game in C++ is solved, simulated and compared") {
  Simulation study = added(race("race"));
  // Against a walker, who needs three turns, a gambler in seat 2 has two tries.
  study.set("players=[walker,gambler]");
  CHECK_THAT(study.solve()["win[2]"].exact.value_or(0), Near(5.0 / 9, 1e-15));
  CHECK_THAT(study.solve()["gambles[2]"].exact.value_or(0), Near(5.0 / 3, 1e-15));
  CHECK(study.validate().agrees == true);
  CHECK(study.threads(1).run()["win[2]"].estimate == study.threads(3).run()["win[2]"].estimate);

  study.set("players=[walker,best_response]");
  CHECK_THAT(study.solve()["win[2]"].exact.value_or(0), Near(5.0 / 9, 1e-15));

  study.set("strategies.mine.kind=script")
      .set("strategies.mine.source=function choose(s) return s.mine < 9 and 'gamble' end")
      .set("players=walker")
      .set("compare=[gambler,mine]");
  const Results compared = study.compare();
  CHECK(compared.rows.at(0).metrics.at("win[candidate]").estimate ==
        compared.rows.at(1).metrics.at("win[candidate]").estimate);
}

TEST_CASE("a built-in game gives a row for each point of a sweep") {
  const Results results =
      Simulation("game = 'duel'\nseats = 1\n[sweep]\n'rules.rolls' = [1, 3]").solve();
  REQUIRE(results.rows.size() == 2);
  CHECK(results.rows[1].sweep.at("rules.rolls") == "3");
  CHECK_THAT(results.rows[1].metrics.at("sum").exact.value_or(0), Near(28.0 / 3, 1e-12));
  CHECK_FALSE(results["sum"].estimate);
  CHECK_THAT(results.json, Says("\"28/3\""));
  CHECK_THROWS_WITH(results["summ"], Says("did you mean 'sum'"));
}

TEST_CASE("mistakes are thrown as errors that name the cure") {
  CHECK_THROWS_MATCHES(Simulation("game = 'duel'\ngams = 5").run(), Error,
                       Catch::Matchers::Predicate<Error>([](const Error& error) {
                         return std::string(error.what()).starts_with("config:2:1: unknown key");
                       }));
  CHECK_THROWS_AS(add_game(race("duel")), Error);
  CHECK_THROWS_WITH(added(race("astray")).set("players=lost").run(), Says("from 0 to 1"));

  Game<Race> unannounced = race("unannounced");
  unannounced.terms.has_choices = false;
  CHECK_THROWS_WITH(added(unannounced).run(), Says("has_choices = true"));

  Game<Race> impure = race("impure");
  impure.step = [](Race& /*state*/, Play& play) {
    static std::atomic<int> calls = 0;
    play.win(1 + ((play.roll(2) + calls++) % 2));
  };
  CHECK_THROWS_WITH(added(impure).solve(), Says("went differently"));
}

}  // namespace
}  // namespace alea
