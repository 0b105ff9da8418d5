// Reads the file of observed counts, or counts the games of a log.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "alea/app/observed/column_counts.hpp"
#include "alea/app/observed/headings.hpp"
#include "alea/app/observed/observed.hpp"
#include "alea/model/numbers.hpp"

namespace alea::app {
namespace {

[[noreturn]] void refuse_no_counts(const CsvFile& file) {
  throw InputError(
      file.header().place,
      "found no counts; start with the line `metric,count` and rows like `win[1],412`, "
      "a line like `sum,count` and rows like `7,93`, or a line like `sum` and a row "
      "for each game");
}

std::uint64_t count_in(const CsvRow& row, std::optional<std::size_t> column, const char* name,
                       std::int64_t least) {
  if (is_proportion(row.at(column))) refuse_proportions(row.place, row.at(column));
  Value cell = row.at(column);
  cell.place = row.place;
  return std::get<std::int64_t>(check({name, Whole{least, kMostGames}}, cell).data);
}

// The number of games, which must be the same wherever it is given.
class StatedGames {
 public:
  explicit StatedGames(std::optional<std::uint64_t> flag) : games_(flag) {}

  std::optional<std::uint64_t> games() const { return games_; }

  void state(std::uint64_t games, const Place& place, const std::string& source) {
    if (games_ && games_ != games) {
      throw InputError(place,
                       fmt::format("{} gives {}, but {} gives {}; keep only the one that is "
                                   "the number of games played",
                                   source, counted(games, "game"), source_, with_commas(*games_)));
    }
    games_ = games;
    source_ = source;
  }

 private:
  std::optional<std::uint64_t> games_;
  std::string source_ = "--games";
};

void add_counts(const ColumnCounts& column, std::optional<std::uint64_t> games,
                Observed& observed) {
  const std::vector<Observed::Count> counts = column.counts();
  for (Observed::Count count : counts) {
    if (!count.games && games) count.games = *games - std::min(*games, column.missing());
    observed.counts.push_back(std::move(count));
  }
  if (column.missing() == 0 || counts.empty()) return;
  observed.notes.push_back(fmt::format("Left out for having no value of {}: {}.",
                                       Subjects::name_of(counts[0].metric),
                                       counted(column.missing(), "game")));
}

// Several values may belong to the last outcome of a distribution, such as sum[>=13].
std::string row_key(const Observed::Count& count, const ColumnCounts& column,
                    const std::string& label) {
  if (column.is_yes_or_no())
    return fmt::format("{} = {}", count.metric.id(), truth_of(label).value_or(false));
  const auto value =
      count.metric.is_outcome && count.metric.to == kNoLimit ? parse_whole(label) : std::nullopt;
  return value ? fmt::format("{}[={}]", count.metric.name, *value) : count.metric.id();
}

void read_table(const CsvFile& file, const Columns& columns, ColumnCounts& column,
                StatedGames& stated, Observed& observed) {
  std::map<std::string, int> lines;
  for (std::size_t number = 0; number < file.size(); ++number) {
    const CsvRow row = file.row(number);
    const std::string label = column.label_in(row);
    if (labels_total(label) && !column.is_outcome(label)) {
      stated.state(count_in(row, columns.count, "games", 1), row.place,
                   fmt::format("line {}", row.place.line));
      continue;
    }
    if (labels_missing(label) && row.at(columns.count).empty()) continue;
    if (label.empty() && number + 1 == file.size() && number > 0) {
      throw InputError(row.place,
                       "this last row has a count and no label; label it `total`, or `(blank)` if "
                       "its games have no outcome");
    }
    Observed::Count* count = column.add(label, row.at(columns.index),
                                        count_in(row, columns.count, "count", 0), row.place);
    if (count == nullptr) continue;
    if (!row.at(columns.games).empty()) count->games = count_in(row, columns.games, "games", 1);
    const auto [first, is_new] = lines.emplace(row_key(*count, column, label), row.place.line);
    if (is_new) continue;
    throw InputError(row.place, fmt::format("{} is already counted on line {}; add the two rows up",
                                            first->first, first->second));
  }
  if (column.is_yes_or_no())
    stated.state(column.counted() + column.missing(), file.header().place, "the sum of the counts");
  add_counts(column, stated.games(), observed);
}

// A row of sums under a log, or a row for each seat, would otherwise pass for a game.
void refuse_other_than_a_game(const CsvRow& row, std::size_t column, const std::string& previous) {
  const std::string number = row.at(column);
  if (!parse_real(number)) {
    throw InputError(row.place,
                     "this row has no game number; give it one, or remove it if it is no game");
  }
  if (number != previous) return;
  throw InputError(
      row.place,
      fmt::format("game {} also has the row before this; give each game one row", number));
}

void read_log(const CsvFile& file, const Columns& columns, std::vector<ColumnCounts>& counts,
              StatedGames& stated, Observed& observed) {
  std::size_t games = file.size();
  if (const CsvRow last = file.row(games - 1);
      last.cells.size() > 1 && find_name(last.cells[0], {"total", "grand total", "sum"})) {
    observed.notes.push_back(fmt::format("The totals on line {} are left out.", last.place.line));
    --games;
  }
  std::string previous;
  for (std::size_t number = 0; number < games; ++number) {
    const CsvRow row = file.row(number);
    if (columns.game_number) refuse_other_than_a_game(row, *columns.game_number, previous);
    previous = row.at(columns.game_number);
    for (ColumnCounts& column : counts)
      column.add(column.label_in(row), row.at(columns.index), 1, row.place);
  }
  stated.state(games, file.header().place, "the log");
  observed.notes.insert(observed.notes.begin(), "Each row is taken to be one game.");
  for (const ColumnCounts& column : counts) add_counts(column, games, observed);
}

}  // namespace

Observed read_observed(const std::string& path, Study& study, std::optional<std::uint64_t> games,
                       bool headline_is_chosen) {
  const Subjects subjects(study.measures());
  const CsvFile file(path,
                     [&](const std::string& cell) { return is_known_heading(cell, subjects); });
  if (file.size() == 0) refuse_no_counts(file);
  const Columns columns = columns_of(
      file, subjects,
      headline_is_chosen ? subjects.find(Subjects::name_of(study.headline())) : std::nullopt);
  std::vector<ColumnCounts> counts;
  counts.reserve(columns.outcomes.size());
  for (const OutcomeColumn& column : columns.outcomes) counts.emplace_back(column, subjects, study);

  Observed observed{.lists_all_seen = columns.outcomes[0].subject.has_value(),
                    .notes = columns.notes};
  StatedGames stated(games);
  if (columns.count) {
    read_table(file, columns, counts[0], stated, observed);
  } else {
    read_log(file, columns, counts, stated, observed);
  }
  if (observed.counts.empty()) refuse_no_counts(file);
  return observed;
}

}  // namespace alea::app
