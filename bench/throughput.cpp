// Games a second on each kernel, with all of a game's metrics tallied, beside the plain loop.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <array>

#include "alea/app/study/study.hpp"
#include "alea/model/parallel.hpp"
#include "alea/model/toml.hpp"
#include "alea/sim/runner.hpp"
#include "alea/sim/simulator.hpp"
#include "plain.hpp"
#include "ratios.hpp"

namespace alea::bench {
namespace {

struct Workload {
  const char* name;
  const char* config;
  double (*plain)(std::int64_t items);
  std::uint64_t games;    // about an eighth of a second's worth on one core's vectors
  const char* item = "";  // the variable that counts the items, when they are not games
};

constexpr std::array kWorkloads = {
    Workload{"duels", "game = 'duel'", plain_duels, 20'000'000},
    Workload{"attempts", "game = 'yahtzee-attempt'\nplayers = 'commonest'", plain_attempts,
             50'000'000},
    Workload{"monopoly-rolls", "game = 'monopoly-turns'\nrules.turns = 1000", plain_monopoly_rolls,
             125'000, "rolls"},
};

void time_plain(benchmark::State& state, const Workload& workload) {
  constexpr std::int64_t kItems = 2'000'000;
  while (state.KeepRunning()) benchmark::DoNotOptimize(workload.plain(kItems));
  state.SetItemsProcessed(state.iterations() * kItems);
}

std::int64_t items_in(const Tally& tally, const Measures& measures, const Workload& workload) {
  const auto counted = find_name(workload.item, names_of(measures.variables));
  return static_cast<std::int64_t>(counted ? tally.sums[*counted].values : tally.games);
}

void time_engine(benchmark::State& state, const Workload& workload, sim::Kernel kernel,
                 int threads) {
  app::Study study(parse_toml(workload.config, workload.name));
  std::uint64_t games = workload.games * threads;
  if (kernel == sim::Kernel::scalar) games /= 4;
  if (kernel == sim::Kernel::direct) games /= 64;
  const auto engine = study.simulator()->engine(kernel, games);
  std::int64_t items = 0;
  with_threads(threads, [&] {
    while (state.KeepRunning()) {
      items += items_in(sim::run(*engine, 1, {0, games}), study.measures(), workload);
    }
  });
  state.SetItemsProcessed(items);
}

void register_workload(const Workload& workload) {
  const auto add = [&](const std::string& name, const auto&... timed) {
    benchmark::RegisterBenchmark(fmt::format("{}/{}", workload.name, name).c_str(), timed...)
        ->UseRealTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  };
  add("plain", time_plain, workload);
  const std::vector<sim::Kernel> kernels = sim::available_kernels();
  for (const sim::Kernel kernel : kernels) {
    add(to_string(kernel) + "/1", time_engine, workload, kernel, 1);
  }
  const int cores = hardware_threads();
  for (int threads = 2; threads < 2 * cores; threads *= 2) {
    const int used = std::min(threads, cores);
    add(fmt::format("{}/{}", to_string(kernels.back()), used), time_engine, workload,
        kernels.back(), used);
  }
}

}  // namespace
}  // namespace alea::bench

int main(int argc, char** argv) {
  // Shuffled repetitions let a busy machine slow both sides of a ratio alike. Later flags win.
  std::array<std::string, 2> defaults = {"--benchmark_repetitions=20",
                                         "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> arguments(argv, argv + argc);
  for (std::string& flag : defaults) arguments.insert(arguments.begin() + 1, flag.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  for (const auto& workload : alea::bench::kWorkloads) alea::bench::register_workload(workload);
  alea::bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
