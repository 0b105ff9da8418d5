#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "alea/model/digest.hpp"
#include "alea/model/games/own/unfolding.hpp"

namespace alea {

// A game with its strategies seated. It is unfolded once, for the simulator and the solver alike.
class SeatedGame {
 public:
  SeatedGame(OwnGame game, std::vector<OwnPolicy> seats)
      : game_(std::move(game)), seats_(std::move(seats)) {}

  const OwnGame& game() const { return game_; }
  const std::vector<OwnPolicy>& seats() const { return seats_; }

  // Whether this throws TooLarge depends on the limit alone, and not on earlier calls.
  std::shared_ptr<const Unfolding> unfolded(std::uint64_t most_replays) const;

  // How many replays take a few tenths of a second at most.
  std::uint64_t cheap_replays() const;

 private:
  OwnGame game_;
  std::vector<OwnPolicy> seats_;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Unfolding> unfolded_;
  mutable std::optional<TooLarge> refusal_;
  mutable std::uint64_t refused_at_ = 0;
  mutable std::optional<std::uint64_t> cheap_replays_;
};

// A guaranteed range for what the best play is worth to the first seat, in its own terms.
struct WorthBound {
  double low, high;
};

struct OwnPlayers {
  std::shared_ptr<const SeatedGame> seated;
  Digest digest;
  std::optional<WorthBound> bound;  // when a strategy was solved
};

}  // namespace alea
