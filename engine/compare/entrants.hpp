// Who plays whom in a comparison.
#pragma once

#include <utility>
#include <vector>

#include "alea/app/report.hpp"
#include "alea/app/study/study.hpp"

namespace alea::app {

// A candidate, or in a round robin a candidate with one opponent. Its sample is one game at each of
// its tables, all on the same dice.
struct Entrant {
  struct Sitting {
    std::size_t table;
    int seat;
  };

  std::string candidate;
  std::vector<Sitting> sittings;
  std::string opponent;
};

struct Entrants {
  Contest contest;
  std::vector<std::vector<Strategy>> tables;  // no two alike
  std::vector<Entrant> all;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  // to be set against each other
};

Contest contest_of(const Study& study);
Entrants entrants_of(const Study& study);

}  // namespace alea::app
