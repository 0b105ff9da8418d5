// Infers what a column holds from its cells, when its heading is ambiguous.
#pragma once

#include "io/counts/csv_file.hpp"
#include "io/counts/subjects.hpp"

namespace alea {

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
  // True if most cells fit, so that one impossible game is still tested and caught.
  bool has_outcomes_of(const Metric& metric, const Subjects& subjects) const;
};

// Skips empty columns.
std::vector<ColumnSample> sample_columns(const CsvFile& file, const Subjects& subjects);

// Whether these are outcomes and their counts, and not row labels and each game's outcome. Refuses
// a pair that could be either.
bool is_frequency_table(const ColumnSample& labels, const ColumnSample& values,
                        const Metric& subject, const Subjects& subjects, const CsvFile& file);
[[noreturn]] void refuse_table_or_log(const Metric& subject, const CsvFile& file);

}  // namespace alea
