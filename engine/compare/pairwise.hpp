// What a comparison's games say about each pair, and about the ranking.
#pragma once

#include <span>
#include <vector>

#include "alea/app/compare/panel.hpp"
#include "alea/app/play/job.hpp"

namespace alea::app {

class Judge {
 public:
  // `solutions` are by table, and may be empty.
  Judge(const Study& study, const Entrants& entrants, const Panel& panel,
        const std::vector<Solution>& solutions);

  // The intervals hold all at once, with a chance of 95%. `a` and `b` are places among the
  // entrants. A pair is left out while its headline has no estimate.
  std::vector<Comparison> comparisons(const Tally& tally) const;

  // Under the study's `precision` and `until_decided`; the first that is met stops the run.
  Outlook outlook(const Tally& tally) const;

 private:
  std::optional<Comparison> compare(std::size_t pair, const Tally& tally) const;
  std::optional<double> variance_of(std::size_t entrant, const Tally& tally) const;
  Outlook until_precise(const std::vector<Comparison>& all, const Tally& tally) const;
  Outlook until_decided(const std::vector<Comparison>& all, const Tally& tally) const;

  const Study& study_;
  const Entrants& entrants_;
  const Panel& panel_;
  const std::vector<Solution>& solutions_;
  std::optional<Aim> aim_;
  std::vector<std::optional<ExactValue>> exact_;  // each entrant's headline
};

// Ranks the candidates of one study by their estimates; in a round robin, by their means against
// the others.
void rank_candidates(std::span<Result> results);

// That mean, or the candidate's only estimate.
std::optional<double> standing_of(const std::string& candidate, std::span<const Result> results);

}  // namespace alea::app
