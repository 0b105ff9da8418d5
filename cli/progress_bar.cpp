#include "alea/app/play/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "alea/app/render/text.hpp"

namespace alea::app {
namespace {

constexpr double kQuietSeconds = 0.25;
constexpr int kBarWidth = 24;
constexpr const char* kWipeLine = "\r\x1b[K";

}  // namespace

std::string progress_line(const Progress& progress, double seconds) {
  const double share = std::clamp(progress.share, 0.0, 1.0);
  const double gained = std::max(share - progress.share_resumed, 1e-15);
  const std::string filled(static_cast<std::size_t>(share * kBarWidth), '#');
  return fmt::format("[{:.<{}}] {}%  {} games/s  {} left", filled, kBarWidth,
                     static_cast<int>(100 * share),
                     rounded_count(static_cast<double>(progress.games) / seconds),
                     rounded_duration(seconds * (1 - share) / gained));
}

ProgressBar::~ProgressBar() {
  if (shown_at_ > 0) static_cast<void>(std::fputs(kWipeLine, stderr));
}

void ProgressBar::show(const Progress& progress) {
  const double elapsed = stopwatch_.seconds();
  if (progress.games == 0 || elapsed < shown_at_ + kQuietSeconds) return;
  static_cast<void>(std::fputs((kWipeLine + progress_line(progress, elapsed)).c_str(), stderr));
  shown_at_ = elapsed;
}

}  // namespace alea::app
