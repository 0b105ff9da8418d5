// What a move in one round leads to, when both strategies play on as they do.
#pragma once

#include <array>
#include <optional>

#include "alea/exact/games/bargaining/response.hpp"
#include "alea/exact/games/bargaining/talks.hpp"
#include "alea/model/explanation.hpp"

namespace alea::exact {

// A move is the share that a deal gives the seat, and the odds of the reply. Payoffs are in the
// round's own terms.
class MoveValues {
 public:
  MoveValues(const Bargaining& game, const Negotiation& negotiation, int seat, int round,
             Metric metric);

  double payoff(double share, const ReplyOdds& replies) const;
  Cell in_metric(double share, const ReplyOdds& replies) const;

  // After a refusal.
  bool may_never_end() const { return endless_; }

 private:
  // The mean of each variable, and then the metric's chance if it is one.
  static constexpr std::size_t kChance = Bargaining::kSecondShare + 1;
  using Means = std::array<double, kChance + 1>;

  Means ending(std::optional<double> share) const;
  Means after(double share, const ReplyOdds& replies) const;

  Economy economy_;
  int seat_;
  int round_;
  Metric metric_;
  Means refusal_;
  bool endless_ = false;
};

}  // namespace alea::exact
