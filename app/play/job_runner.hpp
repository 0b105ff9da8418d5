// Plays the jobs of one command, and keeps its progress bar and its timing.
#pragma once

#include <chrono>
#include <mutex>

#include "alea/app/options.hpp"
#include "alea/app/play/job.hpp"
#include "alea/app/play/progress.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

class JobRunner {
 public:
  JobRunner(const Options& options, std::size_t jobs);

  // Several jobs may be played at once.
  Played play(const Job& job);

  Timing timing() const;

 private:
  using Clock = std::chrono::steady_clock;

  void note_start(sim::Kernel kernel);
  void note_progress(std::size_t job, std::uint64_t more_games, double share_done);
  void note_end();

  const Options& options_;
  std::mutex mutex_;
  ProgressBar bar_;
  std::vector<double> shares_done_;  // by job
  double jobs_done_ = 0;
  int playing_ = 0;
  Clock::time_point playing_since_;
  std::vector<sim::Kernel> kernels_;
  Timing timing_;
};

}  // namespace alea::app
