#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/digest.hpp"
#include "games/custom/observations.hpp"
#include "games/custom/state_space.hpp"

namespace alea {

// A game and a policy for each seat. The simulator and the solver share its one state space.
class SeatedGame {
 public:
  // `observed` is the game's listing under these policies, if solving one of them has made it.
  SeatedGame(CustomGame game, std::vector<CustomPolicy> seats,
             std::shared_ptr<const ObservedSpace> observed = nullptr)
      : game_(std::move(game)), seats_(std::move(seats)), observed_(std::move(observed)) {}

  const CustomGame& game() const { return game_; }
  const std::vector<CustomPolicy>& seats() const { return seats_; }

  // Whether this throws TooLarge depends on the limit alone, and not on earlier calls.
  std::shared_ptr<const StateSpace> state_space(std::uint64_t most_replays) const;

  // A number of replays that takes at most a few tenths of a second.
  std::uint64_t cheap_replays() const;

 private:
  StateSpace listed(std::uint64_t most_replays) const;

  CustomGame game_;
  std::vector<CustomPolicy> seats_;
  std::shared_ptr<const ObservedSpace> observed_;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<const StateSpace> state_space_;
  mutable std::uint64_t listed_with_ = 0;
  mutable std::optional<TooLarge> refusal_;
  mutable std::uint64_t refused_at_ = 0;
  mutable std::optional<std::uint64_t> cheap_replays_;
};

// Guaranteed bounds on the optimal value, from the first seat's side.
struct ValueBound {
  double low, high;
};

struct CustomPlayers {
  std::shared_ptr<const SeatedGame> seated;
  Digest digest;
  Names notes;
  std::optional<ValueBound> bound;  // when a strategy was solved
  // The state space that the last strategy was solved on, and its choice at each node. These give
  // what all the seats do, so the game need not be listed again.
  std::shared_ptr<const StateSpace> solved_space;
  std::span<const std::uint32_t> solved_choices;
};

}  // namespace alea
