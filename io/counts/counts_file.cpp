// Reads the file of observed counts, or counts the games of a log.

#include "io/counts/counts_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/numbers.hpp"
#include "io/counts/columns.hpp"
#include "io/counts/headings.hpp"

namespace alea {
namespace {

// The games of one column, by their outcome.
class ColumnCounts {
 public:
  ColumnCounts(OutcomeColumn column, const Subjects& subjects, Scenario& scenario)
      : column_(std::move(column)), subjects_(subjects), scenario_(scenario) {}

  std::string label_in(const CsvRow& row) const { return row.at(column_.number); }
  std::uint64_t counted() const { return counted_; }
  std::uint64_t missing() const { return missing_; }

  bool is_yes_or_no() const {
    return column_.subject && column_.subject->kind == MetricKind::chance &&
           !column_.subject->is_outcome;
  }

  // A game may have an outcome or a metric called "all", "sum" or "NA".
  bool is_outcome(const std::string& label) const {
    if (!column_.subject) return !find_name(label, {"games", "total"}) && subjects_.find(label);
    return subjects_.outcome(*column_.subject, label) != nullptr;
  }

  // Counts the games under this label. Returns null if the label marks a missing value.
  Observed::Count* add(const std::string& label, const std::string& index, std::uint64_t games,
                       const Place& place) {
    auto known = by_label_.find({label, index});
    if (known == by_label_.end()) {
      if (labels_missing(label) && !is_outcome(label)) {
        missing_ += games;
        return nullptr;
      }
      const Metric metric = metric_for(label, index, place);
      Observed::Count& count =
          counts_.try_emplace(metric.id(), Observed::Count{metric, 0, {}, place}).first->second;
      known = by_label_.emplace(std::pair(label, index), &count).first;
    }
    counted_ += games;
    if (!is_yes_or_no() || truth_of(label) == true) known->second->hits += games;
    return known->second;
  }

  // In the order of the file, and then any outcomes that never came up.
  std::vector<Observed::Count> counts() const {
    std::vector<Observed::Count> counts;
    counts.reserve(counts_.size());
    for (const auto& [id, count] : counts_) counts.push_back(count);
    std::ranges::sort(counts, {}, [](const Observed::Count& count) { return count.place.line; });
    if (!column_.subject || counts.empty()) return counts;
    for (const Metric& metric : subjects_.measures().metrics) {
      if (metric.is_outcome && metric.variable == column_.subject->variable &&
          !counts_.contains(metric.id()))
        counts.push_back({metric, 0, counts[0].games, counts[0].place});
    }
    return counts;
  }

 private:
  Metric metric_for(const std::string& label, const std::string& index, const Place& place) {
    if (!column_.subject)
      return counted_metric(index.empty() ? label : indexed(label, index, place), place);
    const Metric& subject = *column_.subject;
    if (is_yes_or_no()) {
      if (truth_of(label)) return subject;
      throw InputError(
          place,
          fmt::format("{} happens or does not, so it must be 1 or 0, or true or false; found {}",
                      subject.id(), in_quotes(label)));
    }
    if (const Metric* outcome = subjects_.outcome(subject, label)) return *outcome;
    return counted_metric(indexed(Subjects::name_of(subject), label, place), place);
  }

  // Builds NAME[index]. For a count such as `sum`, a numeric index is its value: sum[=7].
  std::string indexed(const std::string& name, const std::string& index, const Place& place) const {
    const auto number = parse_real(index);
    if (!number) return fmt::format("{}[{}]", name, index);
    const auto& metrics = subjects_.measures().metrics;
    const auto mean = std::ranges::find_if(metrics, [&](const Metric& metric) {
      return metric.kind != MetricKind::chance && same_name(metric.id(), name);
    });
    if (mean == metrics.end()) return fmt::format("{}[{}]", name, *number);
    const auto most = static_cast<double>(subjects_.measures().variables[mean->variable].most);
    if (point_may_group_thousands(index) && mean->scale == 1 && 1000 * *number <= most) {
      throw InputError(place, fmt::format("{} could be {} or {}; write it without the point",
                                          in_quotes(index), *number, 1000 * *number));
    }
    return fmt::format("{}[={}]", name, *number);
  }

  Metric counted_metric(const std::string& name, const Place& place) {
    Metric metric = scenario_.request(name, place);
    if (metric.kind != MetricKind::chance) {
      throw InputError(place,
                       fmt::format("{} is not something that a game either does or does not, "
                                   "so a count cannot test it; count games by an outcome that "
                                   "`alea list {}` calls a chance",
                                   metric.id(), scenario_.declaration().name));
    }
    return metric;
  }

  OutcomeColumn column_;
  const Subjects& subjects_;
  Scenario& scenario_;
  std::map<std::string, Observed::Count> counts_;  // by metric
  std::map<std::pair<std::string, std::string>, Observed::Count*> by_label_;
  std::uint64_t counted_ = 0;
  std::uint64_t missing_ = 0;
};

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
struct StatedGames {
  std::optional<std::uint64_t> games;
  std::string source = "--games";

  void state(std::uint64_t number, const Place& place, const std::string& where) {
    if (games && games != number) {
      throw InputError(place,
                       fmt::format("{} gives {}, but {} gives {}; keep only the one that is "
                                   "the number of games played",
                                   where, counted(number, "game"), source, with_commas(*games)));
    }
    games = number;
    source = where;
  }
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
  add_counts(column, stated.games, observed);
}

// A row of sums under a log, or a row for each seat, would otherwise pass for a game.
void check_game_number(const CsvRow& row, std::size_t column, const std::string& previous) {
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
    if (columns.game_number) check_game_number(row, *columns.game_number, previous);
    previous = row.at(columns.game_number);
    for (ColumnCounts& column : counts)
      column.add(column.label_in(row), row.at(columns.index), 1, row.place);
  }
  stated.state(games, file.header().place, "the log");
  observed.notes.insert(observed.notes.begin(), "Each row is taken to be one game.");
  for (const ColumnCounts& column : counts) add_counts(column, games, observed);
}

}  // namespace

Observed read_observed(const std::string& path, Scenario& scenario,
                       std::optional<std::uint64_t> games, bool headline_is_chosen) {
  const Subjects subjects(scenario.measures());
  const CsvFile file(path,
                     [&](const std::string& cell) { return is_known_heading(cell, subjects); });
  if (file.size() == 0) refuse_no_counts(file);
  const Columns columns = columns_of(
      file, subjects,
      headline_is_chosen ? subjects.find(Subjects::name_of(scenario.headline())) : std::nullopt);
  std::vector<ColumnCounts> counts;
  counts.reserve(columns.outcomes.size());
  for (const OutcomeColumn& column : columns.outcomes)
    counts.emplace_back(column, subjects, scenario);

  Observed observed{.lists_all_seen = columns.outcomes[0].subject.has_value(),
                    .notes = columns.notes};
  StatedGames stated{games};
  if (columns.count) {
    read_table(file, columns, counts[0], stated, observed);
  } else {
    read_log(file, columns, counts, stated, observed);
  }
  if (observed.counts.empty()) refuse_no_counts(file);
  return observed;
}

}  // namespace alea
