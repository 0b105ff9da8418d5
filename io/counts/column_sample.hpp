// What a column's cells show of it, where its heading leaves doubt.
#pragma once

#include "alea/app/observed/csv_file.hpp"
#include "alea/app/observed/subjects.hpp"

namespace alea::app {

// A table of counts that is longer than this has gaps, unless it lists every outcome.
inline constexpr std::size_t kLongestRunOfOutcomes = 100;

// A column's heading and its first cells, without any total or blank.
struct ColumnSample {
  std::size_t number;
  std::string heading;
  std::optional<Metric> subject;
  Names cells;

  std::vector<double> numbers() const;
  bool repeats() const;
  bool numbers_the_rows() const;
  // In most cells, so that one impossible game is still tested and found.
  bool has_outcomes_of(const Metric& metric, const Subjects& subjects) const;
};

// Of the columns that are not empty.
std::vector<ColumnSample> sample_columns(const CsvFile& file, const Subjects& subjects);

// Whether these are outcomes and their counts, and not row labels and each game's outcome. Refuses
// a pair that could be either.
bool is_frequency_table(const ColumnSample& labels, const ColumnSample& values,
                        const Metric& subject, const Subjects& subjects, const CsvFile& file);
[[noreturn]] void refuse_table_or_log(const Metric& subject, const CsvFile& file);

}  // namespace alea::app
