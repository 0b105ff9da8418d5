// The value of each keep in a game of one turn, in any of its metrics.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/objective.hpp"
#include "games/keeping/exact/turn.hpp"

namespace alea::exact {

// A cell for each of the options in one situation.
class KeepValues {
 public:
  KeepValues(Turn turn, const TurnMdp& open, KeepPolicy policy, const KeepSituation& at,
             std::vector<TurnMdp::Option> options);

  // With the policy's own keeps after each.
  std::vector<Cell> own(const Metric& metric) const;
  std::vector<Cell> own(const RewardFunction& payoff) const;

  // With later keeps that maximise the payoff's first component. Each value is multiplied by
  // `sign`.
  std::vector<Cell> best(const RewardFunction& payoff, double sign) const;

  void add_to(Section& section, const Objective& objective) const;

 private:
  const Graph& played() const;

  Turn turn_;
  const TurnMdp& open_;
  KeepPolicy policy_;
  KeepSituation at_;
  std::vector<TurnMdp::Option> options_;
  mutable std::optional<Graph> played_;
};

// A policy's regret against optimal play for the objective.
Section keep_mistakes(const Turn& turn, const KeepPolicy& policy, const Objective& objective,
                      const std::string& title);

}  // namespace alea::exact
