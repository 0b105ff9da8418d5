// Who plays whom in a comparison.
#pragma once

#include <utility>
#include <vector>

#include "engine/result/result.hpp"
#include "engine/study/scenario.hpp"

namespace alea {

// A candidate, or in a round robin a candidate with one opponent. One sample is a game in each of
// its placements, all on the same dice.
struct Entrant {
  struct Placement {
    std::size_t lineup;
    int seat;
  };

  std::string candidate;
  std::vector<Placement> placements;
  std::string opponent;
};

struct Entrants {
  ComparisonDesign design;
  std::vector<std::vector<Strategy>> lineups;  // distinct; a strategy for each seat
  std::vector<Entrant> all;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  // the entrants to compare
};

ComparisonDesign design_of(const Scenario& scenario);
Entrants entrants_of(const Scenario& scenario);
// The first player alone, in each seat in turn.
Entrants rotation_of(const Scenario& scenario);

}  // namespace alea
