// Reads the file of observed counts.

#include <boost/tokenizer.hpp>
#include <fmt/format.h>

#include <algorithm>

#include "alea/app/observed/observed.hpp"
#include "alea/model/numbers.hpp"
#include "alea/model/text_file.hpp"

namespace alea::app {
namespace {

constexpr const char* kLayouts =
    "start it with the line `metric,count` and rows like `win[1],412`, or with a line like "
    "`sum,count` and rows like `7,93`";

struct Row {
  Names cells;
  Place place;

  std::string at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? cells[*column] : std::string();
  }
};

Names cells_of(const std::string& line, char separator) {
  const boost::escaped_list_separator<char> format("", std::string(1, separator), "\"");
  Names cells;
  for (const std::string& cell : boost::tokenizer(line, format)) cells.emplace_back(trim(cell));
  return cells;
}

// A spreadsheet's #N/A or #REF! is a cell, whose row must not be skipped.
bool is_comment(std::string_view line) {
  const std::string_view first_word = trim(line).substr(0, trim(line).find_first_of(" ,;\t"));
  return first_word.starts_with('#') && first_word.find_first_of("/!?") == std::string_view::npos;
}

// The rows from the header on. A title may stand above it, and spreadsheets vary the separator.
std::vector<Row> read_rows(const std::string& path) {
  const std::string text = read_text_file(path, {"--observed"});
  std::vector<Row> rows;
  char separator = 0;
  int number = 0;
  for (const std::string& line : split(text, '\n')) {
    ++number;
    if (is_comment(line)) continue;
    for (const char candidate : {',', ';', '\t'}) {
      const Names cells = separator == 0 ? cells_of(line, candidate) : Names();
      if (cells.size() > 1 && find_name("count", cells)) separator = candidate;
    }
    if (separator == 0) continue;
    Names cells = cells_of(line, separator);
    if (!join(cells, "").empty()) rows.push_back({std::move(cells), {path, number, 1}});
  }
  if (rows.size() < 2) {
    throw InputError({path, 1, 1},
                     fmt::format("found no counts under a 'count' column; {}", kLayouts));
  }
  return rows;
}

struct Columns {
  std::optional<std::size_t> metric, index, count, games;
  std::string family;  // when the header names the metric and the rows give only its index
};

Columns columns_of(const Row& header, const Measures& measures) {
  const auto column = [&](const std::string& name) { return find_name(name, header.cells); };
  Columns columns{column("metric"), column("index"), column("count"), column("games")};
  Names families;
  for (const Metric& metric : measures.metrics) {
    const bool countable = metric.is_outcome || metric.kind == MetricKind::mean;
    const std::string name = metric.is_outcome ? metric.name : metric.id();
    if (countable && !find_name(name, families)) families.push_back(name);
  }
  for (const std::string& family : families) {
    if (columns.metric || !column(family)) continue;
    columns.family = family;
    columns.index = column(family);
    return columns;
  }
  if (!columns.metric) {
    throw InputError(header.place,
                     fmt::format("no column says what was counted; name one 'metric', "
                                 "or one of: {}",
                                 join(families)));
  }
  return columns;
}

std::uint64_t count_in(const Row& row, std::optional<std::size_t> column, const Parameter& limits) {
  Value cell = row.at(column);
  cell.place = row.place;
  return std::get<std::int64_t>(check(limits, cell).data);
}

// The index of a count such as `sum` is the value that it had.
std::string metric_named(const Row& row, const Columns& columns, const Measures& measures) {
  std::string name = columns.metric ? row.at(columns.metric) : columns.family;
  const std::string index = row.at(columns.index);
  if (index.empty()) return name;
  const bool is_count = std::ranges::any_of(measures.metrics, [&](const Metric& metric) {
    return metric.kind == MetricKind::mean && same_name(metric.id(), name);
  });
  if (const auto whole = parse_whole(index))
    return fmt::format("{}[{}{}]", name, is_count ? "=" : "", *whole);
  return fmt::format("{}[{}{}]", name, is_count && parse_real(index) ? "=" : "", index);
}

Metric counted_metric(const std::string& name, const Place& place, Study& study) {
  Metric metric = study.request(name, place);
  if (metric.kind != MetricKind::chance) {
    throw InputError(place, fmt::format("{} is not something that a game either does or does not, "
                                        "so a count cannot test it; count games by an outcome that "
                                        "`alea list {}` calls a chance",
                                        metric.id(), study.declaration().name));
  }
  return metric;
}

}  // namespace

Observed read_observed(const std::string& path, Study& study) {
  const Parameter hits = {"count", Whole{0, kMostGames}};
  const Parameter games = {"games", Whole{1, kMostGames}};
  const std::vector<Row> rows = read_rows(path);
  const Columns columns = columns_of(rows[0], study.measures());
  Observed observed{.lists_all_seen = !columns.family.empty()};
  std::optional<std::uint64_t> total;
  for (const Row& row : std::span(rows).subspan(1)) {
    const auto width = std::ssize(rows[0].cells);
    if (std::ssize(row.cells) > width &&
        !join(Names(row.cells.begin() + width, row.cells.end()), "").empty()) {
      throw InputError(row.place,
                       "this row has more cells than the header; write a count without "
                       "commas, or put it in quotes");
    }
    if (find_name(row.at(columns.metric ? columns.metric : columns.index), {"games", "total"})) {
      total = count_in(row, columns.count, games);
      continue;
    }
    Observed::Count count{
        .metric = counted_metric(metric_named(row, columns, study.measures()), row.place, study),
        .hits = count_in(row, columns.count, hits),
        .place = row.place};
    if (!row.at(columns.games).empty()) count.games = count_in(row, columns.games, games);
    for (const Observed::Count& earlier : observed.counts) {
      if (earlier.metric.id() != count.metric.id()) continue;
      throw InputError(row.place,
                       fmt::format("{} is already counted on line {}; add the two rows up",
                                   count.metric.id(), earlier.place.line));
    }
    observed.counts.push_back(count);
  }
  if (observed.counts.empty())
    throw InputError(rows[0].place, fmt::format("found no counts; {}", kLayouts));
  for (Observed::Count& count : observed.counts) count.games = count.games ? count.games : total;
  return observed;
}

}  // namespace alea::app
