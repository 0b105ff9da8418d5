// The parts of solving whole Yahtzee, in solutions a second.

#include <fmt/core.h>

#include "alea/app/study/study.hpp"
#include "alea/exact/games/yahtzee/best.hpp"
#include "alea/exact/games/yahtzee/course.hpp"
#include "alea/model/toml.hpp"
#include "registry.hpp"

namespace alea::bench {
namespace {

using namespace exact::yahtzee;

Scoring usual_scoring() {
  return Scoring(Yahtzee(app::Study(parse_toml("game = 'yahtzee'", "bench")).setup()));
}

template <class Work>
void time_work(benchmark::State& state, int threads, const Work& work) {
  with_threads(threads, [&] {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  });
  state.SetItemsProcessed(state.iterations());
}

void time_values(benchmark::State& state, int threads) {
  const Scoring scoring = usual_scoring();
  time_work(state, threads, [&] { return best_prospects(scoring, {scoring.game.in_play}); });
}

void time_choices(benchmark::State& state, int threads) {
  const Scoring scoring = usual_scoring();
  time_work(state, threads, [&] { return optimal_policy(scoring, {scoring.game.in_play}); });
}

void time_distribution(benchmark::State& state, int threads) {
  const Scoring scoring = usual_scoring();
  static const YahtzeePolicy policy = optimal_policy(scoring, {scoring.game.in_play});
  time_work(state, threads, [&] { return follow(scoring, policy, {}); });
}

}  // namespace

void register_solvers() {
  for (const int threads : thread_counts()) {
    add_benchmark(fmt::format("yahtzee-solver/values/{}", threads), time_values, threads);
    add_benchmark(fmt::format("yahtzee-solver/choices/{}", threads), time_choices, threads);
    add_benchmark(fmt::format("yahtzee-solver/distribution/{}", threads), time_distribution,
                  threads);
  }
}

}  // namespace alea::bench
