#include "io/counts/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/counts/column_sample.hpp"
#include "io/counts/headings.hpp"

namespace alea {
namespace {

using ColumnSamples = std::vector<ColumnSample>;

std::string first_few(Names names) {
  constexpr std::size_t kMostShown = 12;
  if (names.size() <= kMostShown) return join(names);
  const std::size_t more = names.size() - kMostShown;
  names.resize(kMostShown);
  return fmt::format("{} and {} more", join(names), more);
}

class ColumnFinder {
 public:
  ColumnFinder(const CsvFile& file, const Subjects& subjects, std::optional<Metric> chosen)
      : file_(file),
        subjects_(subjects),
        chosen_(std::move(chosen)),
        rest_(sample_columns(file, subjects)) {}

  Columns find() && {
    const auto metric = take("metric");
    // pandas and R put row labels before the columns proper.
    if (!metric && rest_.size() > 2 && heads_row_labels(rest_[0].heading) &&
        (!heads_counts(rest_[1].heading) || rest_[1].subject || !named().empty())) {
      row_labels_ = rest_[0];
      rest_.erase(rest_.begin());
    }
    if (metric) {
      found_.outcomes = {{metric->number}};
      if (const auto index = take("index")) found_.index = index->number;
      if (!take_count()) refuse_unknown_counts({*metric});
    } else if (is_labelled_series()) {
      read_series(rest_[0], rest_[1]);
    } else if (const auto count = take_count()) {
      found_.outcomes = {outcomes_counted(*count)};
    } else {
      read_log();
    }
    if (const auto games = take("games"); games && found_.count) found_.games = games->number;
    return std::move(found_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const {
    throw InputError(file_.header().place, message);
  }

  ColumnSamples those(const auto& is_wanted) const {
    ColumnSamples columns;
    std::ranges::copy_if(rest_, std::back_inserter(columns), is_wanted);
    return columns;
  }

  ColumnSamples named() const {
    return those([](const ColumnSample& each) { return each.subject.has_value(); });
  }

  std::optional<ColumnSample> take(const std::string& heading) {
    const auto has_it = [&](const ColumnSample& each) { return same_name(each.heading, heading); };
    const ColumnSamples columns = those(has_it);
    if (columns.size() > 1) refuse_two(columns, "the same heading");
    std::erase_if(rest_, has_it);
    return columns.empty() ? std::nullopt : std::optional(columns[0]);
  }

  [[noreturn]] void refuse_two(const ColumnSamples& columns, const char* what) const {
    refuse(fmt::format("columns {} and {} have {}, {} and {}; remove or rename one of them",
                       columns[0].number + 1, columns[1].number + 1, what,
                       in_quotes(columns[0].heading), in_quotes(columns[1].heading)));
  }

  // A game may have a metric called n or total, and a log may number its games under n.
  bool holds_counts(const ColumnSample& column) const {
    if (!heads_counts(column.heading) || rest_.size() + found_.outcomes.size() < 2) return false;
    if (same_name(column.heading, "count") && !column.subject) return true;
    if (column.subject) return same_name(column.heading, "count") && named().size() > 1;
    const ColumnSamples others = those([&](const ColumnSample& other) {
      return other.number != column.number && !heads_game_numbers(other.heading);
    });
    if (others.empty()) return !found_.outcomes.empty();
    return !column.numbers_the_rows() || std::ranges::none_of(others, &ColumnSample::repeats);
  }

  std::optional<ColumnSample> take_count() {
    ColumnSamples counts = those([&](const ColumnSample& each) { return holds_counts(each); });
    const auto is_count = [](const ColumnSample& each) { return same_name(each.heading, "count"); };
    const bool has_count = std::ranges::any_of(counts, is_count);
    if (counts.size() > 1) {
      std::erase_if(counts, [&](const ColumnSample& each) {
        return has_count ? !is_count(each) : same_name(each.heading, "games");
      });
    }
    if (counts.size() > 1) refuse_two(counts, "headings for counts");
    if (counts.empty()) return std::nullopt;
    found_.count = counts[0].number;
    return take(counts[0].heading);
  }

  OutcomeColumn outcomes_counted(const ColumnSample& count) {
    for (const bool wants_yes_or_no : {false, true}) {
      for (const Metric& subject : subjects_.all()) {
        if ((subject.kind == MetricKind::chance && !subject.is_outcome) != wants_yes_or_no ||
            !subjects_.is_countable(subject)) {
          continue;
        }
        if (const auto column = take(Subjects::name_of(subject))) return {column->number, subject};
      }
    }
    if (!named().empty()) return {named()[0].number, named()[0].subject};
    ColumnSamples others = those([](const ColumnSample& each) {
      return !heads_proportions(each.heading) && !heads_counts(each.heading) &&
             !heads_game_numbers(each.heading);
    });
    if (others.size() > 1 && same_name(others[0].heading, "Row Labels")) others.resize(1);
    if (others.size() != 1) refuse_unnamed();
    const auto field =
        is_placeholder(others[0].heading) ? counted_field(count.heading) : std::nullopt;
    return {others[0].number, subject_of(others[0], field.value_or(others[0].heading))};
  }

  // If the heading names no metric, tries the cells, then --metric, then the game's only countable
  // metric.
  std::optional<Metric> subject_of(const ColumnSample& column, const std::string& heading) {
    if (auto subject = subjects_.find(heading)) return subject;
    if (names_metrics(column)) return std::nullopt;
    std::vector<Metric> possible = chosen_ ? std::vector{*chosen_} : countable();
    if (possible.size() != 1) refuse_unnamed();
    found_.notes.push_back(fmt::format(
        "Its column {} is taken to be {}.",
        is_placeholder(heading) ? std::to_string(column.number + 1) : in_quotes(heading),
        Subjects::name_of(possible[0])));
    return possible[0];
  }

  bool names_metrics(const ColumnSample& column) const {
    return !column.cells.empty() &&
           (subjects_.find(column.cells[0]) || split_index(column.cells[0]));
  }

  // Leaves out chances like sum[>=10], which only a headline adds.
  std::vector<Metric> countable() const {
    std::vector<Metric> subjects = subjects_.all();
    std::erase_if(subjects, [&](const Metric& each) {
      return !subjects_.is_countable(each) ||
             (!each.is_outcome && each.index.find('=') != std::string::npos);
    });
    return subjects;
  }

  [[noreturn]] void refuse_unnamed() const {
    Names names;
    for (const Metric& subject : countable()) names.push_back(Subjects::name_of(subject));
    refuse(fmt::format(
        "no column says what was counted; name one 'metric', or one of: {}. With only one column "
        "of outcomes, --metric can name it instead",
        first_few(names)));
  }

  // Recognises R's named vector and pandas' Series, whose one heading may name the values or the
  // labels.
  bool is_labelled_series() const {
    if (rest_.size() != 2) return false;
    const ColumnSample& values = rest_[1];
    if (rest_[0].subject) return same_name(rest_[0].heading, values.heading);
    return heads_row_labels(rest_[0].heading) && !heads_proportions(values.heading) &&
           !counted_field(values.heading) &&
           !find_name(values.heading, {"count", "counts", "freq", "frequency"});
  }

  // Such a pair is outcomes and their counts, or row labels and each game's outcome.
  void read_series(const ColumnSample& labels, const ColumnSample& values) {
    const auto subject = subject_of(names_metrics(labels) ? labels : values, values.heading);
    found_.notes.clear();
    const bool is_table = subject ? is_frequency_table(labels, values, *subject, subjects_, file_)
                                  : names_metrics(labels);
    const ColumnSample& outcomes = is_table ? labels : values;
    found_.outcomes = {{outcomes.number, subject_of(outcomes, values.heading)}};
    if (!is_table) return;
    found_.count = values.number;
    found_.notes.push_back(
        fmt::format("Its column {} is taken to be how often each came up.", values.number + 1));
  }

  void read_log() {
    const ColumnSamples numbers = those([](const ColumnSample& each) {
      return !each.subject && heads_game_numbers(each.heading) && !each.numbers().empty();
    });
    ColumnSamples tested = named();
    if (tested.empty()) {
      tested = those([](const ColumnSample& each) {
        return !heads_game_numbers(each.heading) && !heads_proportions(each.heading) &&
               !counted_field(each.heading);
      });
      if (tested.size() > 1 && tested[0].numbers_the_rows() && file_.size() > kLongestRunOfOutcomes)
        tested.erase(tested.begin());
      if (tested.size() != 1) refuse_unnamed();
      tested[0].subject = subject_of(tested[0], tested[0].heading);
    }
    refuse_unknown_counts(tested);
    if (tested.size() == 1 && numbers.empty()) refuse_unnamed_outcomes(tested[0]);
    choose_among(tested);
    if (!numbers.empty()) found_.game_number = numbers[0].number;
  }

  // Refuses a table whose count column has an unknown heading: it would be misread as a log with
  // one game of each outcome.
  void refuse_unknown_counts(const ColumnSamples& outcomes) const {
    if (outcomes.size() != 1 || outcomes[0].repeats()) return;
    for (const ColumnSample& other : rest_) {
      if (other.number == outcomes[0].number) continue;
      if (heads_proportions(other.heading)) refuse_proportions(file_.header().place, other.heading);
      if (other.numbers().empty() || other.numbers_the_rows()) continue;
      if (heads_game_numbers(other.heading) && other.number < outcomes[0].number) continue;
      refuse(
          fmt::format("it is unclear whether column {}, {}, holds counts; head it `count` if it "
                      "does, or remove "
                      "it if each row is one game",
                      other.number + 1, in_quotes(other.heading)));
    }
  }

  // Likewise for a pandas Series of counts among other columns, which is headed by the name of what
  // it counts.
  void refuse_unnamed_outcomes(const ColumnSample& values) const {
    if (!values.subject || file_.size() > kLongestRunOfOutcomes) return;
    ColumnSamples labels =
        those([](const ColumnSample& each) { return heads_row_labels(each.heading); });
    if (row_labels_) labels.push_back(*row_labels_);
    for (const ColumnSample& each : labels) {
      if (each.number == values.number || each.repeats() ||
          !each.has_outcomes_of(*values.subject, subjects_))
        continue;
      if (!each.numbers_the_rows() || !values.has_outcomes_of(*values.subject, subjects_))
        refuse_table_or_log(*values.subject, file_);
    }
  }

  // A distribution that the scenario does not list can be slow to solve, so by default only the
  // headline's is tested.
  void choose_among(const ColumnSamples& columns) {
    const auto rank = [&](const ColumnSample& column) {
      const Metric subject = column.subject.value_or(Metric());
      if (chosen_ && chosen_->id() == subject.id()) return 0;
      if (!subjects_.is_countable(subject)) return 3;
      const bool is_headline = subject.id() == subjects_.measures().headline && subject.scale == 1;
      return subject.kind == MetricKind::chance || is_headline ? 1 : 2;
    };
    const int best = rank(std::ranges::min(columns, {}, rank));
    Names left_out;
    for (const ColumnSample& column : columns) {
      take(column.heading);
      if (rank(column) == best) {
        found_.outcomes.push_back({column.number, column.subject});
      } else {
        left_out.push_back(column.heading);
      }
    }
    for (const ColumnSample& column : rest_) {
      if (!heads_game_numbers(column.heading) && !heads_row_labels(column.heading))
        left_out.push_back(column.heading);
    }
    if (left_out.empty()) return;
    found_.notes.push_back(fmt::format(
        "These columns are not tested: {}. --metric chooses any metric that is a count.",
        first_few(left_out)));
  }

  const CsvFile& file_;
  const Subjects& subjects_;
  std::optional<Metric> chosen_;
  ColumnSamples rest_;  // the columns not yet given a role
  std::optional<ColumnSample> row_labels_;
  Columns found_;
};

}  // namespace

bool is_known_heading(const std::string& cell, const Subjects& subjects) {
  return !cell.empty() && (same_name(cell, "metric") || heads_counts(cell) ||
                           is_placeholder(cell) || heads_game_numbers(cell) || subjects.find(cell));
}

Columns columns_of(const CsvFile& file, const Subjects& subjects,
                   const std::optional<Metric>& chosen) {
  return ColumnFinder(file, subjects, chosen).find();
}

void refuse_proportions(const Place& place, const std::string& found) {
  throw InputError(
      place, fmt::format(
                 "{} suggests proportions, and a test needs the whole number of games behind each; "
                 "write the counts, as R's table() does without prop.table(), "
                 "and pandas' value_counts() without normalize",
                 in_quotes(found)));
}

}  // namespace alea
