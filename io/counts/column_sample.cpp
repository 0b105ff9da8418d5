#include "io/counts/column_sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/numbers.hpp"
#include "io/counts/headings.hpp"

namespace alea {
namespace {

constexpr std::size_t kRowsSampled = 1000;
// A log is unlikely to be in descending order by chance for more rows than this.
constexpr std::size_t kLongestDescentInALog = 7;

}  // namespace

std::vector<double> ColumnSample::numbers() const {
  std::vector<double> all;
  for (const std::string& cell : cells) {
    if (const auto real = parse_real(cell)) all.push_back(*real);
  }
  return all;
}

bool ColumnSample::repeats() const {
  return std::set(cells.begin(), cells.end()).size() < cells.size();
}

bool ColumnSample::numbers_the_rows() const {
  const std::vector<double> all = numbers();
  const auto skips = [](double a, double b) { return b != a + 1; };
  return !all.empty() && all.size() == cells.size() && (all[0] == 0 || all[0] == 1) &&
         std::ranges::adjacent_find(all, skips) == all.end();
}

bool ColumnSample::has_outcomes_of(const Metric& metric, const Subjects& subjects) const {
  const Variable& range = subjects.measures().variables[metric.variable];
  const auto fits = [&](const std::string& cell) {
    if (metric.is_outcome) {
      const Metric* outcome = subjects.outcome(metric, cell);
      return outcome != nullptr && outcome->to != kNoLimit;
    }
    if (metric.kind == MetricKind::chance) return truth_of(cell).has_value();
    const double value = (parse_real(cell).value_or(-1) - metric.offset) / metric.scale;
    return value >= static_cast<double>(range.least) && value <= static_cast<double>(range.most);
  };
  return 2 * std::ranges::count_if(cells, fits) > std::ssize(cells);
}

std::vector<ColumnSample> sample_columns(const CsvFile& file, const Subjects& subjects) {
  std::vector<ColumnSample> columns;
  columns.reserve(file.header().cells.size());
  for (const std::string& heading : file.header().cells)
    columns.push_back({columns.size(), heading, subjects.find(heading)});
  for (std::size_t number = 0; number < std::min(file.size(), kRowsSampled); ++number) {
    const CsvRow row = file.row(number);
    for (ColumnSample& column : columns) {
      std::string cell = row.at(column.number);
      if (!labels_missing(cell) && !labels_total(cell)) column.cells.push_back(std::move(cell));
    }
  }
  std::erase_if(columns,
                [](const auto& each) { return each.heading.empty() && each.cells.empty(); });
  return columns;
}

bool is_frequency_table(const ColumnSample& labels, const ColumnSample& values,
                        const Metric& subject, const Subjects& subjects, const CsvFile& file) {
  const bool may_be_table = !labels.repeats();
  if (may_be_table && (labels.subject || (subject.scale == 1 && subjects.is_countable(subject) &&
                                          std::ranges::any_of(values.cells, is_proportion)))) {
    return true;
  }
  const bool is_long = file.size() >= kLongestRunOfOutcomes;
  const bool labels_fit = labels.has_outcomes_of(subject, subjects);
  const bool values_fit = values.has_outcomes_of(subject, subjects);
  if (labels_fit && !values_fit && may_be_table) return true;
  if (values_fit && !labels_fit &&
      (!may_be_table || labels.numbers_the_rows() || file.size() >= kRowsSampled))
    return false;

  const Variable& range = subjects.measures().variables[subject.variable];
  const bool lists_all = std::cmp_equal(file.size(), range.most - range.least + 1);
  if (is_long && labels.numbers_the_rows() && !lists_all) return false;
  // value_counts() puts the commonest first.
  const bool falls =
      !values.numbers().empty() && std::ranges::is_sorted(values.numbers(), std::greater());
  if (falls && may_be_table && file.size() < kRowsSampled &&
      (file.size() > kLongestDescentInALog || !std::ranges::is_sorted(labels.numbers()))) {
    return true;
  }
  refuse_table_or_log(subject, file);
}

void refuse_table_or_log(const Metric& subject, const CsvFile& file) {
  throw InputError(
      file.header().place,
      fmt::format(
          "this could be how often each {0} came up, or a numbered list of games; make its header "
          "`{0},count` for the one, or `game,{0}` for the other",
          Subjects::name_of(subject)));
}

}  // namespace alea
