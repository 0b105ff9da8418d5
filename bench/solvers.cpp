// Solving and tabulating, in solutions or tables a second.

#include <fmt/format.h>

#include <array>

#include "core/context.hpp"
#include "engine/study/scenario.hpp"
#include "games/yahtzee/exact/forward.hpp"
#include "games/yahtzee/exact/optimal.hpp"
#include "games/yahtzee/exact/target_forward.hpp"
#include "registry.hpp"
#include "sim/simulator.hpp"

namespace alea::bench {
namespace {

using namespace exact::yahtzee;

Scoring usual_scoring() { return Scoring(Yahtzee(scenario_of("game = 'yahtzee'").setup())); }

void time_values(benchmark::State& state, int threads) {
  const Scoring scoring = usual_scoring();
  time_work(state, threads, [&] {
    return optimal_values(scoring, {scoring.game.in_play}, rewards_of(scoring, score_metric()));
  });
}

void time_choices(benchmark::State& state, int threads) {
  const Scoring scoring = usual_scoring();
  time_work(state, threads, [&] { return optimal_policy(scoring, {scoring.game.in_play}); });
}

void time_distribution(benchmark::State& state, int threads) {
  const Scoring scoring = usual_scoring();
  static const YahtzeePolicy policy = optimal_policy(scoring, {scoring.game.in_play});
  time_work(state, threads, [&] { return forward_pass(scoring, policy, {}); });
}

constexpr int kTarget = 250;

TargetValues target_values() {
  const Yahtzee game = usual_scoring().game;
  return {game, {game.in_play}, kTarget};
}

void time_target(benchmark::State& state, int threads) { time_work(state, threads, target_values); }

void time_target_distribution(benchmark::State& state, int threads) {
  static const TargetValues values = target_values();
  time_work(state, threads, [&] { return forward_pass(values, kTarget, {}); });
}

void time_solution(benchmark::State& state, const char* config) {
  time_work(state, 1,
            [&] { return scenario_of(config).solve({.fractions = true, .solved_metrics = true}); });
}

void time_pig(benchmark::State& state, int threads) {
  Context context;  // which lets both seats share one solution
  const Context::Scope scope(&context);
  time_work(state, threads, [] {
    return Scenario(parse_toml("game = 'pig.lua'", ALEA_SOURCE_DIR "/configs/pig/"))
        .solve({.fractions = true});
  });
}

void time_liars_dice(benchmark::State& state, int threads) {
  time_work(state, threads, [] {
    Context context;  // a new one, so that the solution is not kept
    const Context::Scope scope(&context);
    return Scenario(parse_toml("game = 'liars-dice.lua'\nplayers = 'rough'\n"
                               "strategies.rough = { kind = 'optimal', gap = 1e-4 }",
                               ALEA_SOURCE_DIR "/configs/liars-dice/"))
        .solve({.solved_metrics = true});
  });
}

void time_tabulation(benchmark::State& state, const char* config) {
  const auto simulator = scenario_of(config).simulator();
  time_work(state, 1, [&] { return simulator->sampler(sim::Kernel::scalar, 1); });
}

using Named = std::pair<const char*, const char*>;

constexpr std::array kSolved = {
    Named{"a duel of 1,000 rounds", "game = 'duel'\nrules.rounds = 1000"},
    Named{"a duel of five dice over ten rounds",
          "game = 'duel'\nrules = { dice = 5, rounds = 10 }"},
    Named{"an attempt with ten dice", "game = 'yahtzee-attempt'\nrules.dice = 10"},
    Named{"100 Monopoly turns", "game = 'monopoly-turns'"},
    Named{"bargaining", "game = 'bargaining'"},
    Named{"100d20kh10", "game = 'dice'\nrules.roll = '100d20kh10'"},
    Named{"1000d6", "game = 'dice'\nrules.roll = '1000d6'"},
};

constexpr std::array kTabulated = {
    Named{"a duel", "game = 'duel'"},
    Named{"an attempt", "game = 'yahtzee-attempt'"},
    Named{"Monopoly turns", "game = 'monopoly-turns'"},
};

}  // namespace

void register_solvers() {
  for (const auto& [name, config] : kSolved)
    add_benchmark(fmt::format("Solving {}/once/1", name), time_solution, config);
  for (const auto& [name, config] : kTabulated)
    add_benchmark(fmt::format("Tabulating {}/once/1", name), time_tabulation, config);
  for (const int threads : thread_counts()) {
    add_benchmark(fmt::format("Listing and solving Pig for two seats/once/{}", threads), time_pig,
                  threads);
    add_benchmark(fmt::format("Solving Liar's Dice to a gap of 0.0001/once/{}", threads),
                  time_liars_dice, threads);
    add_benchmark(fmt::format("Yahtzee's optimal values/once/{}", threads), time_values, threads);
    add_benchmark(fmt::format("Yahtzee's values and every choice/once/{}", threads), time_choices,
                  threads);
    add_benchmark(fmt::format("Yahtzee's distribution/once/{}", threads), time_distribution,
                  threads);
    add_benchmark(fmt::format("Yahtzee's chances of 250/once/{}", threads), time_target, threads);
    add_benchmark(fmt::format("Yahtzee's distribution when playing for 250/once/{}", threads),
                  time_target_distribution, threads);
  }
}

}  // namespace alea::bench
