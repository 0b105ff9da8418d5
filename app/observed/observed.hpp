// Counts that came from elsewhere: another simulator, or people rolling real dice.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/report.hpp"
#include "alea/app/study/study.hpp"

namespace alea::app {

struct Observed {
  struct Count {
    Metric metric;
    std::uint64_t hits;
    std::optional<std::uint64_t> games;
    Place place;
  };

  std::vector<Count> counts;
  bool lists_all_seen = false;  // a frequency table: an outcome with no row came up 0 times
};

// Reads a CSV file of counts, and asks the study for each metric that it names.
Observed read_observed(const std::string& path, Study& study);

// Tests each count, and each whole distribution among them. `games` serves rows that give none.
Result test_counts(const Observed& observed, std::optional<std::uint64_t> games, const Study& study,
                   const Solution& exact);

}  // namespace alea::app
