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
  bool lists_all_seen = false;  // a frequency table: its counts add up to the games
  Names notes;                  // on how the file was read
};

// Reads a file of counts or a log of games, and asks the study for each metric that it names.
// `games` is from --games, and with --metric the study's headline says what a column holds.
Observed read_observed(const std::string& path, Study& study, std::optional<std::uint64_t> games,
                       bool headline_is_chosen);

// Tests each count, and each whole distribution among them.
Result test_counts(const Observed& observed, const Study& study, const Solution& exact);

}  // namespace alea::app
