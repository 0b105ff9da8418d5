#include "cli/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <utility>

#include "core/number_text.hpp"

namespace alea {
namespace {

constexpr double kQuietSeconds = 0.25;
constexpr int kBarWidth = 24;
constexpr const char* kWipeLine = "\r\x1b[K";

}  // namespace

std::string progress_line(const Progress& progress, double seconds) {
  const double share = std::clamp(progress.share, 0.0, 1.0);
  const double gained = std::max(share - progress.share_resumed, 1e-15);
  const std::string filled(static_cast<std::size_t>(share * kBarWidth), '#');
  const std::string doing =
      progress.task != nullptr
          ? progress.task
          : rounded_count(static_cast<double>(progress.games) / seconds) + " games/s";
  return fmt::format("[{:.<{}}] {}%  {}  {} left", filled, kBarWidth, static_cast<int>(100 * share),
                     doing, rounded_duration(seconds * (1 - share) / gained));
}

void ProgressBar::show(const Progress& progress) {
  if (std::exchange(task_, progress.task) != progress.task) {
    stopwatch_ = {};
    if (std::exchange(shown_at_, 0) > 0) terminal_ << kWipeLine << std::flush;
  }
  const double elapsed = stopwatch_.seconds();
  if (progress.is_last) {
    if (std::exchange(shown_at_, 0) > 0) terminal_ << kWipeLine << std::flush;
  } else if ((progress.games > 0 || task_ != nullptr) && elapsed >= shown_at_ + kQuietSeconds) {
    terminal_ << kWipeLine + progress_line(progress, elapsed) << std::flush;
    shown_at_ = elapsed;
  }
}

}  // namespace alea
