#pragma once

#include <iosfwd>
#include <string>

#include "core/context.hpp"
#include "core/stopwatch.hpp"

namespace alea {

// "[#####...............] 25%  210 M games/s  3 s left"
std::string progress_line(const Progress& progress, double seconds);

// One line on standard error, erased when the run ends. A short run never shows it.
class ProgressBar {
 public:
  explicit ProgressBar(std::ostream& terminal) : terminal_(terminal) {}

  void show(const Progress& progress);

 private:
  std::ostream& terminal_;
  Stopwatch stopwatch_;
  const char* task_ = nullptr;
  double shown_at_ = 0;  // in seconds
};

}  // namespace alea
