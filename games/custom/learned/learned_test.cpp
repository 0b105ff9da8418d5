// The strategy `learned`.
#include "games/custom/learned/learned.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/parallel.hpp"
#include "games/custom/learned/episode.hpp"
#include "games/custom/learned/player_file.hpp"
#include "games/custom/learned/training.hpp"
#include "games/custom/lua/lua_file.hpp"
#include "testing/catch.hpp"
#include "testing/every_way.hpp"
#include "testing/explanations.hpp"
#include "testing/json.hpp"

namespace alea::learning {
namespace {

using testing::exact_value;
using testing::LuaGame;
using testing::run_alea;
using testing::with;

std::string trained_on(int games) {
  return fmt::format("strategies.learned={{ kind = 'learned', training_games = {} }}", games);
}

Names all_learned(int games) { return {"players=learned", trained_on(games)}; }

constexpr const char* kSmallPig = R"(seats = 2
rules = { goal = 20 }
function start() return { seat = 1, score = { 0, 0 }, turn = 0 } end
function step(s)
  local holds = s.turn > 0 and choose(s.seat, { "roll", "hold" }) == "hold"
  local face = holds and 0 or roll(6)
  if holds then s.score[s.seat] = s.score[s.seat] + s.turn end
  if face <= 1 then s.seat, s.turn = 3 - s.seat, 0 return end
  s.turn = s.turn + face
  if s.score[s.seat] + s.turn >= rules.goal then win(s.seat) end
end)";

CustomGame game_of(const std::string& source) {
  Value file;
  file.set("name", "mine.lua");
  file.set("text", source);
  const auto definition = std::make_shared<const CustomDefinition>(read_lua_game(file));
  return {definition,
          {Settings(definition->rules, Value(), "rule"),
           std::vector<Strategy>(definition->seats.usual)}};
}

std::string text_of_training(const std::string& source, int threads, Scripts way,
                             TrainingRequest request = {600, {}, [](const Trained&) {}}) {
  const testing::ScriptsAre scripts(way);
  const CustomGame game = game_of(source);
  std::string text;
  with_threads(threads, [&] { text = player_text(game, train(game, Lookahead(game), request)); });
  return text;
}

TEST_CASE("e^x is right to seven digits") {
  for (const double x : {-40.0, -3.7, -0.3, 0.0, 0.34, 1.0, 25.5})
    CHECK_THAT(portable_exp(x) / std::exp(x), Near(1, 3e-7));
}

TEST_CASE("the gradient of the network is that of its output") {
  std::vector<Row> rows(3);
  TrainingRng rng(Purpose::weights, 1);
  for (Row& row : rows)
    std::ranges::generate(row, [&] { return static_cast<float>(rng.fraction() - 0.5); });
  const std::vector<Term> inputs = {{0, 1}, {1, 0.25F}};
  const Gradient found = gradient(rows.data(), inputs, rows[2]);
  CHECK(found.output == forward(rows.data(), inputs, rows[2]));
  for (std::size_t unit = 0; unit < kHiddenUnits; ++unit) {
    std::vector<Row> moved = rows;
    const float step = std::copysign(0.125F, found.hidden[unit]);  // away from the bend
    moved[0][unit] += step;
    CHECK_THAT((forward(moved.data(), inputs, moved[2]) - found.output) / step,
               Near(found.inner[unit], 1e-4));
  }
}

TEST_CASE("training gives one player on any threads, however its Lua is run", "[digits]") {
  const std::string text = text_of_training(kSmallPig, 1, Scripts::interpreted);
  CHECK(Digest().add_all(text).text() == "7ff3426f1fd31a67");
  CHECK(text_of_training(kSmallPig, 3, Scripts::interpreted) == text);
  CHECK(text_of_training(kSmallPig, 2, Scripts::reference) == text);
}

TEST_CASE("training that is stopped goes on to the same player") {
  const CustomGame game = game_of(kSmallPig);
  std::string unfinished;
  const auto stop = [&](const Trained& trained) {
    unfinished = player_text(game, trained);
    if (trained.curve.size() == 5) throw Interrupted();
  };
  CHECK_THROWS_AS(text_of_training(kSmallPig, 2, Scripts::interpreted, {600, {}, stop}),
                  Interrupted);
  int stages = 0;
  CHECK(text_of_training(kSmallPig, 2, Scripts::interpreted,
                         {600, read_player(game, unfinished, ""), [&](const Trained&) {
                            ++stages;
                          }}) == text_of_training(kSmallPig, 2, Scripts::interpreted));
  CHECK(stages == 10);
}

TEST_CASE("a learned player has the same digits every way, and is solved exactly", "[heavy]") {
  testing::check_every_way(LuaGame(kSmallPig), all_learned(2000));
}

TEST_CASE("a learned player comes near the best play", "[heavy]") {
  const auto [source, games, metric] = GENERATE(table<std::string, int, std::string>({
      {kSmallPig, 30'000, "win[1]"},
      // The options are tables, and the state has text, flags and nested tables.
      {R"(metrics = { { name = "gold", better = "higher" } }
local KINDS = { "ore", "wood", "wool" }
function start() return { day = 1, town = { wants = roll(KINDS), fair = false } } end
function step(s)
  local offers = {}
  for i, kind in ipairs(KINDS) do offers[i] = { kind = kind, early = s.day < 3 } end
  s.cart = { load = choose(1, offers).kind }
  if roll(4) > 1 and (s.cart.load == s.town.wants) ~= s.town.fair then record("gold", 10) end
  s.day, s.town = s.day + 1, { wants = roll(KINDS), fair = chance(0.5) }
  if s.day > 4 then finish() end
end)",
       20'000, "gold"},
      // Only the roll and the choice of the step tell what is best, and lower is better.
      {R"(metrics = { { name = "miss", better = "lower" } }
function start() return {} end
function step(s)
  local dice = roll_dice(2, 4)
  local guess = choose(1, { 3, 4, 5, 6, 7, 8, 9, 10 })
  record("miss", 10 + math.abs(dice[1] + dice[2] + draw({ 1, 0, 5 }) - 1 - guess))
  finish()
end)",
       40'000, "miss"},
      // A board as one text, which has too many values to list.
      {R"(function start()
  local row = ""
  for i = 1, 8 do row = row .. roll({ "a", "b" }) end
  return { row = row }
end
function step(s)
  local guess = choose(1, { "a", "b" })
  if roll(10) > 1 and guess == s.row:sub(6, 6) then win() else lose() end
end)",
       20'000, "win"},
      // No option is better than another but in the light of the state, and training is short.
      {R"(local beats = { A = "B", B = "C", C = "A" }
function start() return { a = roll{ "A", "B", "C" } } end
function step(s)
  s.b = choose(1, { "A", "B", "C" })
  if chance(s.a == s.b and 0.5 or beats[s.b] == s.a and 0.9 or 0.1) then win() else lose() end
end)",
       3000, "win"},
      // The whole game is one step, and its total is in no state.
      {R"(metrics = { { name = "points", better = "higher" } }
function start() return {} end
function step(s)
  local total = 0
  while choose(1, { "roll", "stop" }) == "roll" do
    total = total + roll(4)
    if total > 8 then return finish() end
  end
  record("points", total)
  finish()
end)",
       30'000, "points"},
      // The best play depends on the steps that are left.
      {R"(metrics = { { name = "crop", better = "higher" } }
max_steps = 6
function start() return { fields = 1 } end
function step(s)
  if choose(1, { "plant", "reap" }) == "plant" then s.fields = s.fields + roll(2) else record("crop", s.fields) end
end)",
       20'000, "crop"},
  }));
  const LuaGame game(source);
  const auto value_of = [&, &name = metric, &count = games](const char* first) {
    const bool has_rival = name == "win[1]";
    return exact_value(
        game,
        {fmt::format("players=['{}'{}]", first, has_rival ? ", 'optimal'" : ""), trained_on(count)},
        name);
  };
  const double best = value_of("optimal");
  CAPTURE(source, best);
  CHECK((value_of("learned") - best) / (value_of("random") - best) < 0.05);
}

TEST_CASE("each of three seats learns to play for itself", "[heavy]") {
  const LuaGame game(R"(seats = 3
metrics = { { name = "points", by_seat = true, better = "higher" } }
function start() return { seat = 1 } end
function step(s)
  s.pick = choose(s.seat, { 1, 2, 3 })
  record("points", roll(2) + (s.pick == s.seat and 2 or 0), s.seat)
  s.seat = s.seat + 1
  if s.seat > 3 then finish() end
end)");
  for (const char* metric : {"points[1]", "points[2]", "points[3]"})
    CHECK_THAT(exact_value(game, all_learned(5000), metric), Near(3.5));
}

TEST_CASE("a learned player sees neither dice to come nor secrets") {
  const std::string guess = "if choose(1, { 1, 2, 3 }) == ";
  const auto wins = [](const std::string& source) {
    return exact_value(LuaGame(source + " then win() else lose() end end"), all_learned(3000),
                       "win");
  };
  const std::string hidden = "function start() return { die = roll(3) } end function step(s) ";
  CHECK_THAT(wins("function start() return {} end function step(s) " + guess + "roll(3)"),
             Near(1.0 / 3));
  CHECK_THAT(wins("function seen_by(s) return {} end " + hidden + guess + "s.die"), Near(1.0 / 3));
  CHECK_THAT(wins("function seen_by(s) return s end " + hidden + guess + "s.die"), Near(1));
}

TEST_CASE("with secrets a learned player mixes its moves, and is hard to exploit", "[heavy]") {
  const std::string kuhn = testing::source_path("configs/kuhn/kuhn.lua");
  const double against_the_best =
      testing::solved(kuhn, {"players=['learned', 'best_response']"}).metrics.at("chips").value;
  CHECK(against_the_best > -0.1);  // the game's value is -1/18, and no pure strategy gets past -1/6
}

TEST_CASE("a player that could stall for ever still ends its games", "[heavy]") {
  const LuaGame game(R"(seats = 2
function start() return { seat = 1 } end
function step(s)
  if choose(s.seat, { "wait", "strike" }) == "strike" then return win(roll(3) == 1 and s.seat or 3 - s.seat) end
  s.seat = 3 - s.seat
end)");
  const testing::Outcome outcome = run_alea(
      {"run", game, "--games", "200", "--set", "players=learned", "--set", trained_on(2000)});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Says("mixes options"));
}

struct SavedPlayer {
  SavedPlayer() {
    const testing::Outcome outcome =
        run_alea({"train", game, "--set", trained_on(500), "--save", file});
    REQUIRE(outcome.status == 0);
    CHECK_THAT(outcome.errors, !Says("plays in every seat"));
  }

  static Names seated(const std::string& path, const std::string& lua) {
    return {"run",     lua,
            "--games", "500",
            "--seed",  "1",
            "--set",   "players=saved",
            "--set",   fmt::format("strategies.saved={{ kind = 'learned', file = '{}' }}", path)};
  }
  std::string refusal(const std::string& text, const std::string& source,
                      const Names& more = {}) const {
    const testing::Outcome outcome =
        run_alea(with(seated(folder.write("other.player", text), LuaGame(source)), more));
    CHECK(outcome.status == 2);
    return outcome.errors;
  }

  testing::Scratch folder;
  LuaGame game{kSmallPig};
  std::string file = folder.path("pig.player");
};

TEST_CASE_METHOD(SavedPlayer, "a saved player plays as the one that was trained") {
  const auto metrics = [](const Names& words) {
    return testing::json_of(words)["results"][0]["metrics"];
  };
  const auto trained = metrics({"run", game, "--games", "500", "--seed", "1", "--set",
                                "players=learned", "--set", trained_on(500)});
  CHECK(metrics(seated(file, game)) == trained);
  CHECK(metrics(seated(file, LuaGame(std::string("-- A new comment.\r\n") + kSmallPig))) ==
        trained);
}

TEST_CASE_METHOD(SavedPlayer, "a saved player is refused for other rules, or if it is damaged") {
  const std::string text = folder.read("pig.player");
  CHECK_THAT(refusal(text, kSmallPig, {"--set", "rules.goal=21"}),
             Says("rules.goal = 20, and it is 21 here"));
  CHECK_THAT(refusal(text, kSmallPig + std::string("\nlocal x = 1")),
             Says("before 'mine' was changed"));
  CHECK_THAT(refusal(text.substr(0, text.size() / 2), kSmallPig), Says("not a whole file"));
  std::string damaged = text;
  damaged[text.size() / 2] = damaged[text.size() / 2] == '0' ? '1' : '0';
  CHECK_THAT(refusal(damaged, kSmallPig), Says("damaged"));
}

TEST_CASE("a game with nothing to play for has no learned player") {
  const LuaGame game(R"(metrics = { "steps" }
function start() return {} end
function step(s) record("steps", choose(1, { 1, 2 })) finish() end)");
  CHECK_THAT(run_alea({"train", game}).errors, Says("no metric to play for"));
  CHECK_THAT(run_alea({"train", "duel"}).errors, Says("only a game in Lua"));
}

TEST_CASE("explain and trace show how a learned player values its options") {
  const LuaGame game(R"(metrics = { { name = "points", better = "higher" } }
function start() return {} end
function step(s) record("points", choose(1, { "few", "many" }) == "few" and 2 or 7) finish() end)");
  const Names flags = {game, "--set", "players=learned", "--set", trained_on(100)};
  CHECK_THAT(run_alea(with({"trace", "--seed", "1"}, flags)).out,
             Says("values many at 7, few at 2 and chooses many"));
  const std::string explained = run_alea(with({"explain"}, flags)).out;
  CHECK_THAT(explained,
             Says("It played 100 games") && Says("many at 7, few at 2") && Says("loses"));
}

TEST_CASE("a learned player is explained in a game too large to list", "[heavy]") {
  const Names flags = {"explain", testing::source_path("configs/cant-stop/cant-stop.lua"),
                       "--set",   "players=learned",
                       "--set",   trained_on(100)};
  CHECK_THAT(run_alea(flags).out,
             Says("values its options") && Says("Unknown, since the game is too large"));
  CHECK_THAT(run_alea(with(flags, {"--at", "seat=2"})).out, Says("its value") && Says("seat=2"));
}

}  // namespace
}  // namespace alea::learning
