#include "alea/model/games/own/seated.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/model/games/own/sample.hpp"

namespace alea {

std::shared_ptr<const Unfolding> SeatedGame::unfolded(std::uint64_t most_replays) const {
  const std::scoped_lock lock(mutex_);
  if (refusal_ && most_replays <= refused_at_) throw TooLarge(*refusal_);
  try {
    if (!unfolded_) unfolded_ = std::make_shared<Unfolding>(unfold(game_, seats_, most_replays));
  } catch (const TooLarge& error) {
    refusal_ = error;
    refused_at_ = most_replays;
    throw;
  }
  if (unfolded_->replays > most_replays) {
    throw TooLarge(fmt::format("too large to list in full: its steps have {} outcomes",
                               with_commas(unfolded_->replays)));
  }
  return unfolded_;
}

std::uint64_t SeatedGame::cheap_replays() const {
  constexpr double kSimplestSteps = 200'000;
  const std::scoped_lock lock(mutex_);
  if (!cheap_replays_) {
    cheap_replays_ = static_cast<std::uint64_t>(
        std::clamp(kSimplestSteps / step_cost(game_, seats_), 1000.0, 100'000.0));
  }
  return *cheap_replays_;
}

}  // namespace alea
