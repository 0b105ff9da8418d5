#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace alea::app {

// "[#####...............] 25%  210 M games/s  3 s left"
std::string progress_line(double share, std::uint64_t games, double seconds);

// A line on the terminal's standard error, which is wiped when the run ends. A short run shows
// none.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(double share, std::uint64_t games);

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  double shown_at_ = 0;  // in seconds
};

}  // namespace alea::app
