#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace alea::bench {

// Prints Google Benchmark's medians, and then each benchmark's best rate as a multiple of the plain
// loop's best: other work on the machine can only slow a repetition down.
// Benchmarks are named WORKLOAD/plain and WORKLOAD/KERNEL/THREADS.
class RatioReporter final : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  std::map<std::string, double> rates_;  // by name
};

}  // namespace alea::bench
