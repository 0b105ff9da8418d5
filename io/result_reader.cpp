#include "alea/app/store/stored_report.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "alea/app/compare/entrants.hpp"
#include "alea/app/study/plan.hpp"

namespace alea::app {
namespace {

Names texts_in(const std::vector<Field>& items) {
  Names texts;
  for (const Field& item : items) texts.push_back(item.as<std::string>());
  return texts;
}

std::size_t place_among(const Field& word, const Names& words) {
  const auto found = find_name(word.as<std::string>(), words);
  if (!found) word.refuse();
  return *found;
}

validate::Estimate read_estimate(const Field& entry, const char* value) {
  const std::size_t caution =
      entry.has("caution") ? place_among(entry["caution"], validate::caution_names()) : 0;
  return {entry[value].number(), entry["stderr"].number(), entry["low"].number(),
          entry["high"].number(), static_cast<validate::Caution>(caution)};
}

// A result names its metrics. What kind each is, and which way is better, is for the study to say.
class MetricReader {
 public:
  explicit MetricReader(Study study) : study_(std::move(study)) {
    for (const Metric& metric : study_.measures().metrics) known_[metric.id()] = metric;
  }

  const Study& study() const { return study_; }

  MetricResult read(const std::string& id, const Field& entry, std::uint64_t games) {
    MetricResult row = {.metric = metric_named(id),
                        .games = entry.has("games") ? entry["games"].count() : games,
                        .p_value = entry.number("p_value"),
                        .detectable = entry.number("detectable")};
    row.metric.label = entry.text("label");
    if (entry.has("estimate")) row.estimate = read_estimate(entry, "estimate");
    if (const auto exact = entry.number("exact"))
      row.exact = {*exact, entry.text("fraction"), entry.number("tolerance").value_or(0)};
    return row;
  }

 private:
  // A candidate's metrics, and those of a sweep's other points, are known by their names alone.
  const Metric& metric_named(const std::string& id) {
    const auto [found, is_new] = known_.try_emplace(id, Metric{.name = id});
    if (const auto parts = is_new ? split_index(id) : std::nullopt)
      found->second = {.name = parts->name, .index = parts->index};
    return found->second;
  }

  Study study_;
  std::map<std::string, Metric> known_;
};

Result read_result(const Field& entry, MetricReader& reader) {
  entry["sweep"].as<Value::Table>();
  Result result = {.sweep = entry["sweep"].value(),
                   .players = texts_in(entry["players"].items()),
                   .games = entry.has("games") ? entry["games"].count() : 0,
                   .headline = entry["headline"].as<std::string>(),
                   .aim = reader.study().aim(),
                   .best = entry.flag("best"),
                   .notes = texts_in(entry.items("notes")),
                   .candidate = entry.text("candidate"),
                   .opponent = entry.text("opponent"),
                   .rank = entry.has("rank") ? static_cast<int>(entry["rank"].count()) : 0};
  if (entry.has("job")) {
    result.played = read_played(entry);
    result.played->stopped = static_cast<Stopped>(place_among(entry["stopped"], stopped_names()));
  }
  for (const auto& [id, row] : entry["metrics"].entries())
    result.metrics.push_back(reader.read(id, row, result.games));
  for (const Field& test : entry.items("tests")) {
    result.tests.push_back(
        {static_cast<validate::Test::Kind>(place_among(test["kind"], validate::test_kind_names())),
         test["subject"].as<std::string>(), test["p_value"].number(), test.flag("impossible")});
    result.tests.back().games_needed = test.number("games_needed");
  }
  if (result.players.empty()) entry["players"].refuse();
  return result;
}

// Gives the study of the last result.
std::optional<Study> read_results(const Field& root, const Plan& plan, Report& report) {
  std::optional<MetricReader> reader;
  std::size_t config = 0;
  for (const Field& entry : root["results"].items()) {
    const std::size_t job = entry.has("job") ? entry["job"].count() : 0;
    if (job >= plan.jobs() || plan.config_of(job) < config) entry["job"].refuse();
    if (std::exchange(config, plan.config_of(job)) != plan.config_of(job)) reader.reset();
    std::optional<Value> stand_in;
    if (entry.has("stand_in"))
      stand_in = entry["stand_in"].config(report.configs()[config].place.source);
    if (!reader) reader.emplace(stand_in ? Study(*stand_in) : plan.study(job));
    Result& result = report.results.emplace_back(read_result(entry, *reader));
    result.config = config;
    result.stand_in = stand_in;
  }
  return reader ? std::optional(reader->study()) : std::nullopt;
}

// The results of one point of a sweep stand together.
void read_comparisons(const Field& root, Report& report) {
  auto point = report.results.begin();
  for (const Field& entry : root.items("comparisons")) {
    const auto is_here = [&](const Result& result) {
      return to_string(result.sweep) == to_string(entry["sweep"].value());
    };
    point = std::find_if(point, report.results.end(), is_here);
    const auto place_of = [&](const char* own, const char* other) {
      const auto found = std::find_if(point, report.results.end(), [&](const Result& result) {
        return result.candidate == entry.text(own) &&
               (result.opponent.empty() || result.opponent == entry.text(other));
      });
      if (found == report.results.end() || found->metrics.empty()) entry[own].refuse();
      return static_cast<std::size_t>(found - report.results.begin());
    };
    report.comparisons.push_back({place_of("a", "b"), place_of("b", "a"),
                                  read_estimate(entry, "difference"), entry.number("exact"),
                                  entry.number("unpaired_factor"), entry.flag("decided"),
                                  entry.flag("equal"), entry.number("games_to_decide")});
  }
}

validate::Verdict read_verdict(const Field& root, const Report& report) {
  const std::vector<validate::Test> tests = report.tests();
  if (tests.empty()) root["verdict"].refuse();
  validate::Verdict verdict(tests, root["alpha"].number());
  verdict.level = root["alpha_per_test"].number();
  const std::size_t word = place_among(root["verdict"], {"disagree", "agree", "too few games"});
  verdict.agrees = word > 0;
  verdict.has_too_few_games = word > 1;
  return verdict;
}

Section read_section(const Field& entry) {
  Section section{entry["title"].as<std::string>(), entry.text("text"),
                  texts_in(entry.items("columns"))};
  for (const Field& row : entry.items("rows")) {
    std::vector<Cell>& cells = section.rows.emplace_back();
    for (const Field& cell : row.items()) {
      const auto* text = cell.value().as<std::string>();
      cells.push_back(text != nullptr ? Cell(*text) : Cell(cell.number()));
    }
    if (cells.empty() || (!section.columns.empty() && cells.size() != section.columns.size()))
      row.refuse();
  }
  return section;
}

// Of the games and their time, only the rate is stored.
Timing read_timing(const Field& entry, const Report& report) {
  Timing timing{entry["seconds"].number(), entry["cpu_seconds"].number()};
  const auto rate = entry.number("games_per_second");
  if (!rate || report.results.empty()) return timing;
  timing.games = std::max<std::uint64_t>(1, report.results[0].games);
  timing.playing_seconds = static_cast<double>(timing.games) / *rate;
  timing.threads = static_cast<int>(entry["threads"].count());
  timing.ranks = entry.has("ranks") ? static_cast<int>(entry["ranks"].count()) : 1;
  timing.kernels = {entry.text("kernel")};
  return timing;
}

}  // namespace

Report stored_report(const StoredResult& stored) {
  const Field root = stored.root();
  const Plan plan(stored.request());
  Report report{.request = plan.resolved(), .partial = root.flag("partial")};
  for (const Field& section : root.items("sections"))
    report.sections.push_back(read_section(section));
  if (!report.sections.empty()) {
    report.results = {{.players = names_of(plan.study(0).setup().players)}};
  } else if (const auto study = read_results(root, plan, report);
             study && root.has("comparisons")) {
    report.contest = contest_of(*study);
    if (report.contest->seat >= std::ssize(report.results[0].players)) root["results"].refuse();
    read_comparisons(root, report);
  }
  if (root.has("verdict")) report.verdict = read_verdict(root, report);
  report.timing = read_timing(root["timing"], report);
  return report;
}

}  // namespace alea::app
