// Counts that came from elsewhere: another simulator, or people rolling real dice.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/result/result.hpp"
#include "engine/study/scenario.hpp"

namespace alea {

struct Observed {
  struct Count {
    Metric metric;
    std::uint64_t hits;
    std::optional<std::uint64_t> games;
    Place place;
  };

  std::vector<Count> counts;
  bool lists_all_seen = false;  // a frequency table: its counts add up to the games
  Names notes;                  // on how the file was read
};

// Tests each count, and each whole distribution among them.
Summary summary_of_counts(const Observed& observed, const Scenario& scenario,
                          const Solution& exact);

}  // namespace alea
