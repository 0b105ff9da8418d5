// Users' own games and strategies, through the public library, beside what each is measured
// against.
#include <alea/alea.hpp>
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <lua.hpp>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "plain.hpp"
#include "plain_cant_stop.hpp"
#include "registry.hpp"
#include "testing/scratch.hpp"

namespace alea::bench {
namespace {

constexpr double kFirstSeatWins = 0.56;  // at Can't Stop

std::string in_source(const std::string& path) { return ALEA_SOURCE_DIR "/" + path; }

// Names are WORKLOAD/WAY/1, and table.py divides each way's rate by that of the way `against`.
// `rate` gives the items a second.
void add_rate(const std::string& workload, const char* way, const std::function<double()>& rate) {
  benchmark::RegisterBenchmark(fmt::format("{}/{}/1", workload, way).c_str(),
                               [rate](benchmark::State& state) {
                                 while (state.KeepRunning()) state.SetIterationTime(1 / rate());
                                 state.SetItemsProcessed(state.iterations());
                               })
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMicrosecond);
}

double rate_of(double items, const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return items / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void require_near(double found, double expected, double tolerance) {
  if (std::abs(found - expected) > tolerance)
    throw std::logic_error(fmt::format("a benchmark gave {}, not {}", found, expected));
}

Experiment experiment(const std::string& file, const char* scripts, double games,
                      const char* players = nullptr) {
  Experiment asked = {.files = {file},
                      .settings = {fmt::format("games={}", games), "seed=1"},
                      .threads = 1,
                      .scripts = scripts};
  if (players != nullptr) asked.settings.push_back(fmt::format("players={}", players));
  return asked;
}

// This leaves out solving and compiling, and counts games unless it is given another metric.
std::function<double()> playing(const Experiment& asked, const char* items = nullptr) {
  return [=] {
    const Report report = asked.run();
    constexpr std::string_view kKey = R"("games_per_second":)";
    const double rate = std::stod(report.json.substr(report.json.find(kKey) + kKey.size()));
    return rate * (items != nullptr ? report[items].estimate.value_or(0) : 1);
  };
}

double plain_rate() {
  constexpr int kGames = 20'000;
  return rate_of(kGames, [] { require_near(plain_cant_stop(kGames), kFirstSeatWins, 0.02); });
}

double bare_lua_rate() {
  constexpr int kGames = 400;
  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  luaL_loadfile(lua, in_source("bench/bare_lua.lua").c_str());
  lua_pushstring(lua, in_source("configs/cant-stop/cant-stop.lua").c_str());
  lua_pushstring(lua, in_source("configs/cant-stop/counter.lua").c_str());
  lua_newtable(lua);
  lua_pushinteger(lua, CantStop::kEnough);
  lua_setfield(lua, -2, "enough");
  lua_pushinteger(lua, kGames);
  return rate_of(kGames, [&] {
    if (lua_pcall(lua, 4, 1, 0) != LUA_OK) throw std::runtime_error(lua_tostring(lua, -1));
    require_near(lua_tonumber(lua, -1), kFirstSeatWins, 0.15);
  });
}

// The lists of options are made once, and the moves that they number are kept in the state.
void add_cant_stop_in_cpp() {
  using Texts = std::vector<std::string>;
  static const Texts roll_or_stop = {"roll", "stop"};
  static const std::vector<Texts> numbers = {{},
                                             {"1"},
                                             {"1", "2"},
                                             {"1", "2", "3"},
                                             {"1", "2", "3", "4"},
                                             {"1", "2", "3", "4", "5"},
                                             {"1", "2", "3", "4", "5", "6"}};
  const auto step = [](CantStop& game, Play& play) {
    std::array<int, 4> dice{};
    play.roll_into(dice, 6);
    game.list_moves(dice);
    if (game.move_count > 0) {
      game.make_move(static_cast<int>(play.choose(game.seat + 1, numbers[game.move_count])));
      if (play.choose(game.seat + 1, roll_or_stop) == 0) return;
      if (game.make_camp()) play.win(game.seat + 1);
    }
    play.record("turns");
    game.pass_the_dice();
  };
  const auto choose = [](const CantStop& game, int /*seat*/, const Texts& options) {
    return static_cast<std::size_t>(options[0][0] == 'r' ? int{game.should_stop()}
                                                         : game.best_move());
  };
  add_game<CantStop>(
      {.terms =
           {.name = "cant-stop", .seats = 2, .has_choices = true, .metrics = {{"win"}, {"turns"}}},
       .start = [](Play& /*play*/) { return CantStop(); },
       .step = step,
       .describe = [](const CantStop& game) { return StateFields{{"seat", game.seat + 1}}; },
       .strategies = {{"counter", "counts its progress", choose}}});
}

double cold_start_rate(const Experiment& asked) {
  const testing::Scratch cache;
  const char* usual = std::getenv("XDG_CACHE_HOME");
  const std::string kept = usual != nullptr ? usual : "";
  setenv("XDG_CACHE_HOME", cache.path("").c_str(), 1);
  const double rate = rate_of(1, [&] { asked.run(); });
  setenv("XDG_CACHE_HOME", kept.c_str(), 1);
  return rate;
}

void register_cant_stop() {
  const std::string config = in_source("configs/cant-stop/going-first.toml");
  const std::string learned = "Can't Stop between learned players, against a plain loop";
  add_rate(learned, "against", plain_rate);
  add_rate(learned, "compiled", playing(experiment(config, "compiled", 5000, "learned")));
  add_cant_stop_in_cpp();
  const std::string lua = "Can't Stop, against a plain loop";
  add_rate(lua, "against", plain_rate);
  add_rate(lua, "compiled", playing(experiment(config, "compiled", 10'000)));
  add_rate(lua, "interpreted", playing(experiment(config, "interpreted", 1000)));
  const std::string bare = "Can't Stop, against bare Lua";
  add_rate(bare, "against", bare_lua_rate);
  add_rate(bare, "interpreted", playing(experiment(config, "interpreted", 1000)));
  const std::string cpp = "Can't Stop in C++, against a plain loop";
  add_rate(cpp, "against", plain_rate);
  add_rate(cpp, "compiled", playing(experiment("cant-stop", "auto", 20'000, "counter")));
  add_rate("Playing 1,000 games of Can't Stop, with an empty cache", "once",
           [=] { return cold_start_rate(experiment(config, "auto", 1000)); });
  add_rate("The same, with `--scripts compiled`", "once",
           [=] { return cold_start_rate(experiment(config, "compiled", 1000)); });
}

void register_other_games() {
  for (const auto& [name, config] : {std::pair("Farkle", "farkle/nerve"),
                                     {"Blackjack", "blackjack/counting"},
                                     {"Skirmish", "skirmish/three-bands"},
                                     {"Labouchere", "labouchere/evening"},
                                     {"Liar's Dice with five dice", "liars-dice/five-dice"}}) {
    const std::string workload = fmt::format("{}, against `--scripts reference`", name);
    const std::string file = in_source(fmt::format("configs/{}.toml", config));
    add_rate(workload, "against", playing(experiment(file, "reference", 50)));
    add_rate(workload, "compiled", playing(experiment(file, "compiled", 6000)));
    add_rate(workload, "interpreted", playing(experiment(file, "interpreted", 1000)));
  }
}

void register_strategies() {
  const std::string par = in_source("configs/yahtzee/par.toml");
  const std::string builder = in_source("configs/monopoly/builder.toml");
  const std::string yahtzee = "A million games of Yahtzee with `par.lua`, against `greedy`";
  const std::string monopoly = "Monopoly turns with `builder.lua`, against `balanced`";
  add_rate(yahtzee, "against", playing(experiment(par, "auto", 1e6, "greedy")));
  add_rate(monopoly, "against", playing(experiment(builder, "auto", 10'000, "balanced"), "turns"));
  for (const char* way : {"compiled", "interpreted"}) {
    add_rate(yahtzee, way, playing(experiment(par, way, 1e6)));
    add_rate(monopoly, way, playing(experiment(builder, way, 10'000), "turns"));
  }
}

void register_pig() {
  constexpr double kValue = 0.5305927253;
  const std::string workload = "Solving Pig, against plain value iteration";
  add_rate(workload, "against",
           [] { return rate_of(1, [] { require_near(plain_pig_value(), kValue, 1e-9); }); });
  const Experiment asked = experiment(in_source("configs/pig/optimal.toml"), "compiled", 1);
  add_rate(workload, "compiled", [=] {
    return rate_of(1,
                   [&] { require_near(asked.solve()["win[1]"].exact.value_or(0), kValue, 1e-9); });
  });
}

}  // namespace

void register_scripts() {
  register_cant_stop();
  register_other_games();
  register_strategies();
  register_pig();
}

}  // namespace alea::bench
