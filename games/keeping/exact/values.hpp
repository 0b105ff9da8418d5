// What the keeps of a game of one turn are worth in any of its metrics.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "alea/exact/games/keeping/turn.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

// A cell for each of the options in one situation.
class KeepValues {
 public:
  KeepValues(Turn turn, const OpenTurn& open, KeepPolicy policy, const KeepSituation& at,
             std::vector<OpenTurn::Option> options);

  // With the policy's own keeps after each.
  std::vector<Cell> own(const Metric& metric) const;
  std::vector<Cell> own(const Payoff& payoff) const;

  // With the keeps after each that make the payoff's first aim highest; the cell is times `sign`.
  std::vector<Cell> best(const Payoff& payoff, double sign) const;

  void add_to(Section& section, const Objective& objective) const;

 private:
  const Graph& played() const;

  Turn turn_;
  const OpenTurn& open_;
  KeepPolicy policy_;
  KeepSituation at_;
  std::vector<OpenTurn::Option> options_;
  mutable std::optional<Graph> played_;
};

// What a policy loses against the best play for the objective.
Section keep_mistakes(const Turn& turn, const KeepPolicy& policy, const Objective& objective,
                      const std::string& title);

}  // namespace alea::exact
