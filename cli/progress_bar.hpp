#pragma once

#include <cstdint>
#include <string>

#include "alea/app/stopwatch.hpp"

namespace alea::app {

struct Progress {
  double share;          // of all the work
  double share_resumed;  // which took none of this run's time
  std::uint64_t games;   // of this run
};

// "[#####...............] 25%  210 M games/s  3 s left"
std::string progress_line(const Progress& progress, double seconds);

// A line on the terminal's standard error, which is wiped when the run ends. A short run shows
// none.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(const Progress& progress);

 private:
  Stopwatch stopwatch_;
  double shown_at_ = 0;  // in seconds
};

}  // namespace alea::app
