#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "core/stopwatch.hpp"
#include "engine/result/result.hpp"
#include "sim/kernel.hpp"

namespace alea {

// The progress and the timing of one plan's jobs. Not thread-safe.
class ProgressMeter {
 public:
  explicit ProgressMeter(std::size_t jobs) : shares_done_(jobs) {}

  void note_start() {
    if (playing_++ == 0) since_playing_ = {};
  }

  void note_kernel(sim::Kernel kernel) {
    if (!find_name(to_string(kernel), timing_.kernels))
      timing_.kernels.push_back(to_string(kernel));
  }

  void note_progress(std::size_t job, std::uint64_t more_games, double share_done) {
    const double step = share_done - std::exchange(shares_done_[job], share_done);
    timing_.games += more_games;
    jobs_done_ += step;
    if (more_games == 0) jobs_resumed_ += step;
    const auto jobs = static_cast<double>(shares_done_.size());
    report_progress({jobs_done_ / jobs, jobs_resumed_ / jobs, timing_.games});
  }

  void note_end() {
    if (--playing_ == 0) timing_.playing_seconds += since_playing_.seconds();
  }

  Timing finish() {
    if (std::exchange(playing_, 0) > 0) timing_.playing_seconds += since_playing_.seconds();
    std::ranges::sort(timing_.kernels);
    return timing_;
  }

 private:
  std::vector<double> shares_done_;  // by job
  double jobs_done_ = 0;
  double jobs_resumed_ = 0;  // the part of those that was done before this run
  int playing_ = 0;
  Stopwatch since_playing_;
  Timing timing_;
};

}  // namespace alea
