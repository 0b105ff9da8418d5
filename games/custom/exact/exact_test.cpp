// The shipped Lua games against their published values, and the solver on games that are small
// enough to work out by hand.
#include <fmt/format.h>

#include "io/config_file.hpp"
#include "io/fields.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

using testing::exact_value;
using testing::LuaGame;
using testing::solved;

std::string shipped(const std::string& name) {
  return testing::source_path(fmt::format("configs/{0}/{0}.lua", name));
}

Solution solved_config(const std::string& path) {
  return Scenario(read_config(testing::source_path("configs/" + path)))
      .solve({.solved_metrics = true});
}

Names holding_at(int total, const std::string& players) {
  return {"strategies.hold.kind=script",
          "strategies.hold.file=" + testing::source_path("configs/pig/hold.lua"),
          fmt::format("strategies.hold.params.at={}", total), "players=" + players,
          "rules.goal=20"};
}

TEST_CASE("craps: the pass line wins 244 in 495") {
  const Solution craps = solved(shipped("craps"));
  CHECK(craps.metrics.at("win").fraction == "244/495");
  CHECK(craps.metrics.at("profit").fraction == "-7/495");
}

TEST_CASE("Risk: one roll, and ten against ten") {
  const auto lost = [](int armies) {
    return 7776 * exact_value(shipped("risk"), {"rules.one_roll=true"},
                              fmt::format("defenders_lost[={}]", armies));
  };
  CHECK_THAT(lost(2), Near(2890, 1e-9));
  CHECK_THAT(lost(1), Near(2611, 1e-9));
  CHECK_THAT(lost(0), Near(2275, 1e-9));
  CHECK_THAT(exact_value(shipped("risk"), {}, "win"), Near(0.567593, 5e-7));
}

TEST_CASE("Chutes and Ladders: the mean turns") {
  CHECK_THAT(exact_value(shipped("chutes"), {}, "turns"), Near(39.2251223, 5e-8));
}

// The tokens do not meet, so seat 2 wins only if it is the quicker, and each is as likely to be.
TEST_CASE("Chutes and Ladders: the race of two follows from one token's turns", "[heavy]") {
  const Solution alone = solved(shipped("chutes"), {"metric=turns[=1000]"});
  double tie = 0;
  for (const double chance : alone.histograms.at("turns")) tie += chance * chance;
  CHECK_THAT(exact_value(shipped("chutes"), {"seats=2"}, "win[1]"), Near((1 + tie) / 2));
}

TEST_CASE("Pig to 100 has its published values", "[heavy]") {
  const Solution best = solved_config("pig/optimal.toml");
  const double first = best.metrics.at("win[1]").value;
  CHECK_THAT(first, Near(0.53059273, 5e-9));
  CHECK(best.metrics.at("bound[low]").value <= first);
  CHECK(best.metrics.at("bound[high]").value >= first);
  CHECK(best.metrics.at("bound[high]").value - best.metrics.at("bound[low]").value < 1e-10);
  CHECK_THAT(solved_config("pig/hold-at-20.toml").metrics.at("win[1]").value, Near(0.53470, 5e-6));
  CHECK_THAT(solved_config("pig/best-response.toml").metrics.at("win[1]").value,
             Near(0.587368, 5e-7));
}

TEST_CASE("own games: nothing does better against optimal, and a response does better than it") {
  const auto first_wins = [](const std::string& players) {
    return exact_value(shipped("pig"), holding_at(8, players), "win[1]");
  };
  const double value = first_wins("optimal");
  CHECK_THAT(first_wins("[best_response,optimal]"), Near(value));
  CHECK_THAT(first_wins("[optimal,best_response]"), Near(value));
  for (const char* other : {"hold", "random"}) {
    const double safe = first_wins(fmt::format("[{},optimal]", other));
    CHECK(safe < value);
    CHECK(first_wins(fmt::format("[{},best_response]", other)) < safe);
  }
}

TEST_CASE("own games: the mistakes add up to what a response gains") {
  const Names settings = holding_at(8, "[random,hold]");
  const Explanation sections = testing::scenario_of(shipped("pig"), settings).explain();
  for (const int seat : {0, 1}) {
    double cost = 0;
    for (const auto& row : sections.at((2 * seat) + 1).rows) cost += std::get<double>(row.back());
    const std::string metric = fmt::format("win[{}]", seat + 1);
    const char* responding = seat == 0 ? "[best_response,hold]" : "[random,best_response]";
    CHECK_THAT(cost, Near(exact_value(shipped("pig"), holding_at(8, responding), metric) -
                              exact_value(shipped("pig"), settings, metric),
                          1e-10));
  }
}

constexpr const char* kReroll = R"(
metrics = { { "points", better = "higher" } }
function start() return {} end
function step()
  local face = roll(6)
  if choose(1, { "keep", "again" }) == "again" then face = roll(6) end
  record("points", face)
  finish()
end)";

TEST_CASE("own games: a choice may depend on dice that the state does not hold") {
  const LuaGame game(kReroll);
  CHECK(solved(game).metrics.at("points").fraction == "17/4");
  const std::string script =
      "function choose(s, options, seat, rolled) return options[rolled[1] > 4 and 1 or 2] end";
  CHECK(solved(game, {"players=script", testing::script_setting("script", script)})
            .metrics.at("points")
            .fraction == "25/6");

  const Section advice = testing::scenario_of(game).advise(parse_fields("rolled=[3]", {})).at(0);
  CHECK(advice.rows ==
        std::vector<std::vector<Cell>>{{"again", 3.5, "yes", 3.5}, {"keep", 3.0, "", 3.0}});
}

TEST_CASE("own games: a die with a list of faces shows those, and equal ones are one outcome") {
  const LuaGame game(R"(
metrics = { { "points", better = "higher" } }
local DIE = { 2, 3, 3, 4, 4, 5 }
function start() return {} end
function step()
  local stake, face = choose(1, { 1, 2 }), roll(DIE)
  if choose(1, { "keep", "again" }) == "again" then face = roll_dice(2, DIE)[1] end
  record("points", stake * face)
  finish()
end)");
  // The lower of two such dice has a mean of 107/36.
  const std::string script =
      "function choose(s, options, seat, rolled, chosen)\n"
      "return options[chosen[1] == 2 and rolled[1] >= 3 and 1 or 2] end";
  CHECK_THAT(
      exact_value(game, {"players=script", testing::script_setting("script", script)}, "points"),
      Near(2 * (19 + (107.0 / 36)) / 6));
  CHECK_THAT(testing::traced(game, {}, {5}).lines.at(0), Says("chooses 2; rolls 4; chooses keep"));
  CHECK_THAT(testing::scenario_of(game).explain().at(0).text, Says("in 5 situations"));
}

TEST_CASE("own games: --at finds a situation by its fields, or says why not") {
  Scenario scenario = testing::scenario_of(shipped("pig"), {"rules.goal=10"});
  const auto ask = [&](const char* at) { return scenario.advise(parse_fields(at, {"--at"})); };
  const auto refusal = [&](const char* at) { return testing::refusal([&] { ask(at); }); };
  CHECK(ask("seat=2 score=[0,0] turn=9").at(0).rows.at(0).at(0) == Cell("roll"));
  CHECK_THAT(refusal("seat=1"), Says("many situations fit"));
  CHECK_THAT(refusal("trun=4"), Says("did you mean 'turn'"));
  CHECK_THAT(refusal("turn=1"), Says("no game comes to a choice at turn=1"));
}

TEST_CASE("own games: seats are opposed on any metric") {
  // Seat 1 cuts ten into two, and seat 2 takes a part.
  const std::string cake = R"(
seats = 2
metrics = { { "cake", better = "DIRECTION", by_seat = true } }
function start() return {} end
function step()
  local cut = choose(1, { 1, 3, 4, 8 })
  local taken = choose(2, { cut, 10 - cut })
  record("cake", taken, 2)
  record("cake", 10 - taken, 1)
  finish()
end)";
  const auto with = [&](const char* direction) {
    return LuaGame(std::string(cake).replace(cake.find("DIRECTION"), 9, direction));
  };
  CHECK(exact_value(with("higher"), {}, "cake[1]") == 4);
  CHECK(exact_value(with("lower"), {}, "cake[1]") == 6);
  CHECK_THAT(exact_value(with("lower"), {}, "bound[low]"), Near(2));
}

TEST_CASE("own games: a choice that could go on for ever is refused only if it gains") {
  const auto waiting = [](const char* cost) {
    return LuaGame(fmt::format(R"(
metrics = {{ {{ "turns", better = "lower", negative = true }} }}
function start() return {{}} end
function step()
  if choose(1, {{ "wait", "roll" }}) == "wait" then return record("turns", {}) end
  record("turns")
  if roll(6) == 6 then finish() end
end)",
                               cost));
  };
  CHECK_THAT(exact_value(waiting("1"), {}, "turns"), Near(6));
  CHECK_THAT(exact_value(waiting("0"), {}, "turns"), Near(6));
  CHECK_THAT(testing::refusal([&] { solved(waiting("-1")); }),
             Says("does best by choosing wait again and again"));
}

}  // namespace
}  // namespace alea
