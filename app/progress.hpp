#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace alea::app {

// "[#####...............] 25%  210 M games/s  3 s left"
std::string progress_line(std::uint64_t done, std::uint64_t total, double seconds);

// A line on the terminal's standard error, which is wiped when the run ends. A short run shows
// none.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t total) : total_(total) {}
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(std::uint64_t done);

 private:
  std::uint64_t total_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace alea::app
