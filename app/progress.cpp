#include "alea/app/progress.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "alea/app/render/text.hpp"

namespace alea::app {
namespace {

constexpr double kQuietSeconds = 0.25;
constexpr int kBarWidth = 24;
constexpr const char* kWipeLine = "\r\x1b[K";

}  // namespace

std::string progress_line(std::uint64_t done, std::uint64_t total, double seconds) {
  const double share = static_cast<double>(done) / static_cast<double>(total);
  const std::string filled(static_cast<std::size_t>(share * kBarWidth), '#');
  return fmt::format("[{:.<{}}] {}%  {} games/s  {} left", filled, kBarWidth,
                     static_cast<int>(100 * share),
                     rounded_count(static_cast<double>(done) / seconds),
                     rounded_duration(seconds * (1 - share) / share));
}

ProgressBar::~ProgressBar() {
  if (shown_) static_cast<void>(std::fputs(kWipeLine, stderr));
}

void ProgressBar::show(std::uint64_t done) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
  if (elapsed.count() < kQuietSeconds) return;
  fmt::print(stderr, "{}{}", kWipeLine, progress_line(done, total_, elapsed.count()));
  shown_ = true;
}

}  // namespace alea::app
