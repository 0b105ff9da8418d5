#include "alea/app/play/meter.hpp"

#include <utility>

namespace alea::app {

Meter::Meter(std::size_t jobs, bool shows_progress) : shares_done_(jobs) {
  if (shows_progress) bar_.emplace();
}

void Meter::note_start(sim::Kernel kernel) {
  if (playing_++ == 0) since_playing_ = {};
  if (!find_name(to_string(kernel), timing_.kernels)) timing_.kernels.push_back(to_string(kernel));
}

void Meter::note_progress(std::size_t job, std::uint64_t more_games, double share_done) {
  const double step = share_done - std::exchange(shares_done_[job], share_done);
  timing_.games += more_games;
  jobs_done_ += step;
  if (more_games == 0) jobs_resumed_ += step;
  const auto jobs = static_cast<double>(shares_done_.size());
  if (bar_) bar_->show({jobs_done_ / jobs, jobs_resumed_ / jobs, timing_.games});
}

void Meter::note_end() {
  if (--playing_ == 0) timing_.playing_seconds += since_playing_.seconds();
}

Timing Meter::finish() {
  if (std::exchange(playing_, 0) > 0) timing_.playing_seconds += since_playing_.seconds();
  bar_.reset();
  std::ranges::sort(timing_.kernels);
  return timing_;
}

}  // namespace alea::app
