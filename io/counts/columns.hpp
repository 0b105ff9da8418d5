// Which column of a file of counts, or of a log of games, holds what.
#pragma once

#include "io/counts/csv_file.hpp"
#include "io/counts/subjects.hpp"

namespace alea {

struct OutcomeColumn {
  std::size_t number;
  std::optional<Metric> subject;  // with none, each cell names a metric
};

struct Columns {
  std::vector<OutcomeColumn> outcomes;  // a table of counts has one
  std::optional<std::size_t> count;     // a log has none
  std::optional<std::size_t> index, games, game_number;
  Names notes;  // what was assumed or left out
};

bool is_known_heading(const std::string& cell, const Subjects& subjects);

// `chosen` is what --metric names. Refuses a file that could be read in two ways.
Columns columns_of(const CsvFile& file, const Subjects& subjects,
                   const std::optional<Metric>& chosen);

[[noreturn]] void refuse_proportions(const Place& place, const std::string& found);

}  // namespace alea
