#include "games/custom/seated.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/custom/behavioural_strategy.hpp"
#include "games/custom/sample.hpp"

namespace alea {

StateSpace SeatedGame::listed(std::uint64_t most_replays) const {
  if (observed_) return unrolled(*observed_, seats_, most_replays);
  const bool is_solved = std::ranges::any_of(seats_, &CustomPolicy::is_solved);
  const bool counts_steps = is_solved || std::ranges::any_of(seats_, &CustomPolicy::counts_steps);
  StateSpace space = explore(game_, seats_, most_replays,
                             counts_steps ? StepLimit::in_state : StepLimit::on_clock);
  if (!is_solved || !game_.has_secrets) return space;
  ObservedSpace observed(std::move(space));
  observed.observe(game_);
  StateSpace played = unrolled(observed, seats_, most_replays);
  played.replays = std::max(played.replays, observed.space.replays);
  return played;
}

std::shared_ptr<const StateSpace> SeatedGame::state_space(std::uint64_t most_replays) const {
  const std::scoped_lock lock(mutex_);
  if (refusal_ && most_replays <= refused_at_) throw TooLarge(*refusal_);
  try {
    // With more replays, a space that was cut might be listed whole.
    if (!state_space_ ||
        (state_space_->is_cut && listed_with_ < std::min(most_replays, kReplaysBeforeACut))) {
      state_space_ = std::make_shared<StateSpace>(listed(most_replays));
      listed_with_ = most_replays;
    }
  } catch (const TooLarge& error) {
    refusal_ = error;
    refused_at_ = most_replays;
    throw;
  }
  if (state_space_->replays > most_replays) {
    throw TooLarge(fmt::format("too large to list in full: its steps have {} outcomes",
                               with_commas(state_space_->replays)));
  }
  return state_space_;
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
