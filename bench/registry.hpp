// What the files of benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/parallel.hpp"
#include "core/toml.hpp"
#include "engine/study/scenario.hpp"

namespace alea::bench {

// Names are WORKLOAD/WAY/THREADS, as table.py reads them. Each repetition is one iteration, on the
// wall's clock.
void add_benchmark(const std::string& name, const auto&... timed) {
  benchmark::RegisterBenchmark(name.c_str(), timed...)
      ->UseRealTime()
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

inline std::vector<int> thread_counts() { return alea::thread_counts(hardware_threads()); }

inline Scenario scenario_of(const char* config) { return Scenario(parse_toml(config, "bench")); }

// Counts each call as one item.
void time_work(benchmark::State& state, int threads, const auto& work) {
  with_threads(threads, [&] {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  });
  state.SetItemsProcessed(state.iterations());
}

void register_dice();
void register_throughput();
void register_solvers();
void register_scripts();

}  // namespace alea::bench
