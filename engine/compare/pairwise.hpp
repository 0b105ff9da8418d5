// What a comparison's games say about each pair, and about the ranking.
#pragma once

#include <span>
#include <vector>

#include "engine/compare/joint_game.hpp"
#include "engine/jobs/job.hpp"

namespace alea {

class PairwiseTests {
 public:
  // `solutions` are by lineup, and may be empty.
  PairwiseTests(const Scenario& scenario, const Entrants& entrants, const JointGame& joint,
                const std::vector<Solution>& solutions);

  // Simultaneous 95% intervals. `a` and `b` index the entrants. A pair is left out until its
  // headline has an estimate.
  std::vector<Comparison> comparisons(const Tally& tally) const;

  // Applies `precision` and `until_decided`; whichever is met first stops the run.
  StopDecision decision(const Tally& tally) const;

 private:
  std::optional<Comparison> compare(std::size_t pair, const Tally& tally) const;
  std::optional<double> variance_of(std::size_t entrant, const Tally& tally) const;
  StopDecision until_precise(const std::vector<Comparison>& all, const Tally& tally) const;
  StopDecision until_decided(const std::vector<Comparison>& all, const Tally& tally) const;

  const Scenario& scenario_;
  const Entrants& entrants_;
  const JointGame& joint_;
  const std::vector<Solution>& solutions_;
  std::optional<Direction> direction_;
  std::vector<std::optional<ExactValue>> exact_;  // each entrant's headline
};

// Ranks the candidates of one scenario by their estimates; in a round robin, by their means against
// the others.
void rank_candidates(std::span<Summary> summaries);

// The candidate's mean estimate against the others; outside a round robin, its only estimate.
std::optional<double> mean_estimate_of(const std::string& candidate,
                                       std::span<const Summary> summaries);

}  // namespace alea
