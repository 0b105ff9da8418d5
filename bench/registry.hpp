// What the files of benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>
#include <vector>

#include "alea/model/parallel.hpp"

namespace alea::bench {

// Each repetition is one iteration, on the wall's clock.
void add_benchmark(const std::string& name, const auto&... timed) {
  benchmark::RegisterBenchmark(name.c_str(), timed...)
      ->UseRealTime()
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

// 1, 2, 4 and so on, and last all the cores.
inline std::vector<int> thread_counts() {
  std::vector<int> counts = {1};
  while (counts.back() < hardware_threads()) {
    counts.push_back(std::min(2 * counts.back(), hardware_threads()));
  }
  return counts;
}

void register_throughput();
void register_solvers();

}  // namespace alea::bench
