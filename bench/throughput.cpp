// Games a second on each kernel, with all of a game's metrics tallied, beside the plain loop.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <stdexcept>

#include "core/parallel.hpp"
#include "core/toml.hpp"
#include "engine/study/scenario.hpp"
#include "plain.hpp"
#include "registry.hpp"
#include "sim/runner.hpp"
#include "sim/simulator.hpp"
#include "sim/walk.hpp"

namespace alea::bench {
namespace {

// What the generator alone must do for one game.
struct Drawn {
  std::uint32_t draw_width = 0;
  std::size_t steps = 0;
  double items = 1;
};

struct Plain {
  double (*estimate)(std::int64_t items);
  double exact;
};

constexpr Plain kPlainAttempts = {plain_attempts, 0.046029};
constexpr Plain kPlainDuels = {plain_duels, 0.309798};
constexpr Plain kPlainRolls = {plain_monopoly_rolls, 0.031858};

struct Workload {
  const char* name;
  const char* config;
  const Plain* plain;     // may be null
  std::uint64_t games;    // about a tenth of a second's worth on one core's fastest kernel
  const char* item = "";  // the variable that counts the items, when they are not games
  std::uint64_t slowdown_of_direct = 16;  // 0 for a game that is only played directly
  Drawn drawn;
};

// A config's files are beside it.
constexpr const char* kFolderOfFiles = ALEA_SOURCE_DIR "/configs/pig/";

constexpr double kStepsInARoll = 1.17;  // drawing a card is a step too

constexpr std::array kWorkloads = {
    Workload{.name = "Yahtzee attempts",
             .config = "game = 'yahtzee-attempt'\nplayers = 'commonest'",
             .plain = &kPlainAttempts,
             .games = 40'000'000,
             .drawn = {7776, 3}},
    Workload{.name = "Two-round duels",
             .config = "game = 'duel'",
             .plain = &kPlainDuels,
             .games = 16'000'000,
             .drawn = {36, 12}},
    Workload{.name = "Duels with a condition and a distribution",
             .config = "game = 'duel'\ngiven = 'not draw'\nshow = 'score[1]'",
             .plain = &kPlainDuels,
             .games = 12'000'000},
    Workload{.name = "Duels between random players",
             .config = "game = 'duel'\nplayers = 'random'",
             .plain = &kPlainDuels,
             .games = 4'000'000},
    Workload{.name = "Monopoly rolls",
             .config = "game = 'monopoly-turns'\nrules.turns = 1000",
             .plain = &kPlainRolls,
             .games = 100'000,
             .item = "rolls",
             .drawn = {144, 64, 64 / kStepsInARoll}},
    Workload{.name = "Bargains",
             .config = "game = 'bargaining'\nplayers = 'conceder'\nrules.order = 'random'",
             .games = 16'000'000},
    Workload{.name = "Pig in Lua, holding at 20",
             .config = "game = 'pig.lua'\nplayers = 'script'\n"
                       "strategies.script = { file = 'hold.lua', params.at = 20 }",
             .games = 1'000'000,
             .slowdown_of_direct = 40},
    Workload{.name = "Chutes and Ladders in Lua",
             .config = "game = '../chutes/chutes.lua'",
             .games = 1'500'000,
             .slowdown_of_direct = 40},
    Workload{.name = "Roulette in Lua, with a series of 40 points",
             .config = "game = '../roulette/roulette.lua'",
             .games = 300'000,
             .slowdown_of_direct = 4},
    Workload{.name = "A battle of twenty units in Lua",
             .config = "game = '../battle/battle.lua'",
             .games = 4'000'000,
             .slowdown_of_direct = 40},
    Workload{.name = "An opening hand in Lua",
             .config = "game = '../opening-hand/opening-hand.lua'",
             .games = 8'000'000,
             .slowdown_of_direct = 100},
    Workload{.name = "Rolls of 4d6kh3",
             .config = "game = 'dice'\nrules.roll = '4d6kh3'",
             .games = 30'000'000},
    // No plain loop plays these two, so they are set against plain attempts and rolls.
    Workload{.name = "Yahtzee games",
             .config = "game = 'yahtzee'",
             .plain = &kPlainAttempts,
             .games = 500'000,
             .slowdown_of_direct = 1},
    Workload{.name = "Monopoly player-turns",
             .config = "game = 'monopoly'",
             .plain = &kPlainRolls,
             .games = 8000,
             .item = "turns",
             .slowdown_of_direct = 0},
};

void time_ceiling(benchmark::State& state, const Workload& workload, sim::Kernel kernel) {
  const auto [draw_width, steps, items] = workload.drawn;
  const std::uint64_t games = 300'000'000 / steps;
  std::vector<std::uint32_t> words(steps * sim::kLanes);
  const sim::WordSource draw_words = sim::word_source_for(kernel);
  const sim::Streams streams(1, sim::Streams::kDice);
  const sim::Draw draw(draw_width);
  while (state.KeepRunning()) {
    for (std::uint64_t game = 0; game < games; game += sim::kLanes)
      draw_words(streams, game, draw, words);
  }
  state.SetItemsProcessed(state.iterations() * std::llround(static_cast<double>(games) * items));
}

void time_plain(benchmark::State& state, const Workload& workload) {
  constexpr std::int64_t kItems = 2'000'000;
  constexpr double kTolerance = 0.02;  // five standard errors or more
  while (state.KeepRunning()) {
    if (std::abs((workload.plain->estimate(kItems) / workload.plain->exact) - 1) > kTolerance)
      throw std::logic_error(
          fmt::format("the plain loop for {} plays another game", workload.name));
  }
  state.SetItemsProcessed(state.iterations() * kItems);
}

std::int64_t items_in(const Tally& tally, const Measures& measures, const Workload& workload) {
  const auto counted = find_name(workload.item, names_of(measures.variables));
  return static_cast<std::int64_t>(counted ? tally.sums[*counted].values : tally.games);
}

void time_sampler(benchmark::State& state, const Workload& workload, sim::Kernel kernel,
                  int threads) {
  static std::map<std::string, Scenario> scenarios;  // they keep their solved strategies
  Scenario& scenario =
      scenarios.try_emplace(workload.name, parse_toml(workload.config, kFolderOfFiles))
          .first->second;
  std::uint64_t games = workload.games * threads;
  const std::uint64_t slowdown = std::max<std::uint64_t>(1, workload.slowdown_of_direct);
  if (kernel == sim::Kernel::scalar) games /= std::min<std::uint64_t>(4, (slowdown + 3) / 4);
  if (kernel == sim::Kernel::direct) games /= slowdown;
  const auto sampler = scenario.simulator()->sampler(kernel, games);
  std::int64_t items = 0;
  with_threads(threads, [&] {
    while (state.KeepRunning()) {
      items += items_in(sim::run(*sampler, 1, {0, games}), scenario.measures(), workload);
    }
  });
  state.SetItemsProcessed(items);
}

}  // namespace

void register_throughput() {
  for (const Workload& workload : kWorkloads) {
    const auto kernels = workload.slowdown_of_direct > 0 ? sim::available_kernels()
                                                         : std::vector{sim::Kernel::direct};
    if (workload.plain != nullptr)
      add_benchmark(fmt::format("{}/plain/1", workload.name), time_plain, workload);
    if (workload.drawn.steps > 0)
      add_benchmark(fmt::format("{}/ceiling/1", workload.name), time_ceiling, workload,
                    kernels.back());
    for (const sim::Kernel kernel : kernels) {
      for (const int threads : kernel == kernels.back() ? thread_counts() : std::vector{1}) {
        add_benchmark(fmt::format("{}/{}/{}", workload.name, to_string(kernel), threads),
                      time_sampler, workload, kernel, threads);
      }
    }
  }
}

}  // namespace alea::bench
