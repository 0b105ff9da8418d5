// The progress bar and the timing of one command's jobs.
#pragma once

#include "alea/app/play/progress.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// For one thread at a time.
class Meter {
 public:
  Meter(std::size_t jobs, bool shows_progress);

  void note_start(sim::Kernel kernel);
  void note_progress(std::size_t job, std::uint64_t more_games, double share_done);
  void note_end();

  // Wipes the bar.
  Timing finish();

 private:
  std::optional<ProgressBar> bar_;
  std::vector<double> shares_done_;  // by job
  double jobs_done_ = 0;
  double jobs_resumed_ = 0;  // the part of those that was done before this run
  int playing_ = 0;
  Stopwatch since_playing_;
  Timing timing_;
};

}  // namespace alea::app
