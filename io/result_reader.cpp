#include "io/result_reader.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/compare/entrants.hpp"
#include "engine/study/plan.hpp"

namespace alea {
namespace {

Names texts_in(const std::vector<Field>& items) {
  Names texts;
  for (const Field& item : items) texts.push_back(item.as<std::string>());
  return texts;
}

std::size_t index_among(const Field& word, const Names& words) {
  const auto found = find_name(word.as<std::string>(), words);
  if (!found) word.refuse();
  return *found;
}

validate::Estimate read_estimate(const Field& entry, const char* value) {
  const std::size_t caution =
      entry.has("caution") ? index_among(entry["caution"], validate::caution_names()) : 0;
  return {entry[value].number(),
          entry["stderr"].number(),
          entry["low"].number(),
          entry["high"].number(),
          static_cast<validate::Caution>(caution),
          entry.number("resolution").value_or(0)};
}

// A stored result has only its metrics' names. Their kinds and directions come from the scenario.
class MetricReader {
 public:
  explicit MetricReader(Scenario scenario) : scenario_(std::move(scenario)) {
    for (const Metric& metric : scenario_.measures().metrics) known_[metric.id()] = metric;
  }

  const Scenario& scenario() const { return scenario_; }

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
      found->second = {
          .name = parts->name, .index = parts->index, .is_outcome = parts->index.starts_with('=')};
    return found->second;
  }

  Scenario scenario_;
  std::map<std::string, Metric> known_;
};

Plot read_plot(const Field& entry) {
  Plot plot = {static_cast<Plot::Kind>(index_among(entry["kind"], Plot::kind_names())),
               entry.text("title"), entry.text("across"), entry.text("up")};
  for (const Field& point : entry.items("points")) {
    const std::vector<Field> parts = point.items();
    if (parts.size() != 5) point.refuse();
    plot.points.push_back({parts[0].as<std::string>(), parts[1].as<std::string>(),
                           parts[2].number(), parts[3].number(), parts[4].number()});
  }
  return plot;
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
  if (entry.has("plot")) section.plot = read_plot(entry["plot"]);
  return section;
}

std::vector<SeriesBands::Point> read_points(const Field& series, const char* key) {
  std::vector<SeriesBands::Point> points;
  for (const Field& point : series.items(key)) {
    const std::vector<Field> cells = point.items();
    if (cells.size() != SeriesBands::kPercentiles.size()) point.refuse();
    std::ranges::transform(cells, points.emplace_back().begin(),
                           [](const Field& cell) { return cell.number(); });
  }
  return points;
}

Summary read_summary(const Field& entry, MetricReader& reader) {
  entry["sweep"].as<Value::Table>();
  Summary summary = {.sweep = entry["sweep"].value(),
                     .players = texts_in(entry["players"].items()),
                     .games = entry.has("games") ? entry["games"].count() : 0,
                     .headline = entry["headline"].as<std::string>(),
                     .direction = reader.scenario().direction(),
                     .best = entry.flag("best"),
                     .notes = texts_in(entry.items("notes")),
                     .candidate = entry.text("candidate"),
                     .opponent = entry.text("opponent"),
                     .rank = entry.has("rank") ? static_cast<int>(entry["rank"].count()) : 0};
  if (entry.has("job")) {
    summary.played = read_played(entry);
    summary.played->stopped = static_cast<Stopped>(index_among(entry["stopped"], stopped_names()));
  }
  for (const auto& [id, row] : entry["metrics"].entries())
    summary.metrics.push_back(reader.read(id, row, summary.games));
  for (const Field& series : entry.items("series")) {
    summary.series.push_back({series["name"].as<std::string>(), read_points(series, "estimate"),
                              read_points(series, "exact"),
                              series.number("resolution").value_or(0)});
  }
  summary.seats = texts_in(entry.items("seats"));
  if (!summary.seats.empty() && summary.seats.size() != summary.players.size())
    entry["seats"].refuse();
  for (const Field& test : entry.items("tests")) {
    summary.tests.push_back(
        {static_cast<validate::Test::Kind>(index_among(test["kind"], validate::test_kind_names())),
         test["subject"].as<std::string>(), test["p_value"].number(), test.flag("impossible")});
    summary.tests.back().games_needed = test.number("games_needed");
  }
  for (const Field& section : entry.items("sections"))
    summary.sections.push_back(read_section(section));
  if (summary.players.empty()) entry["players"].refuse();
  return summary;
}

// Returns the scenario of the last summary.
std::optional<Scenario> read_summaries(const Field& root, const Plan& plan, Result& result) {
  std::optional<MetricReader> reader;
  std::size_t config = 0;
  for (const Field& entry : root["results"].items()) {
    const std::size_t job = entry.has("job") ? entry["job"].count() : 0;
    if (job >= plan.jobs() || plan.config_of(job) < config) entry["job"].refuse();
    if (std::exchange(config, plan.config_of(job)) != plan.config_of(job)) reader.reset();
    std::optional<Value> stand_in;
    if (entry.has("stand_in"))
      stand_in = entry["stand_in"].config(result.configs()[config].place.source);
    if (!reader) reader.emplace(stand_in ? Scenario(*stand_in) : plan.scenario(job));
    Summary& summary = result.summaries.emplace_back(read_summary(entry, *reader));
    summary.config = config;
    summary.stand_in = stand_in;
  }
  return reader ? std::optional(reader->scenario()) : std::nullopt;
}

// The summaries of one point of a sweep are adjacent.
void read_comparisons(const Field& root, Result& result) {
  auto point = result.summaries.begin();
  for (const Field& entry : root.items("comparisons")) {
    const auto is_here = [&](const Summary& summary) {
      return to_string(summary.sweep) == to_string(entry["sweep"].value());
    };
    point = std::find_if(point, result.summaries.end(), is_here);
    const auto index_of = [&](const char* own, const char* other) {
      const auto found = std::find_if(point, result.summaries.end(), [&](const Summary& summary) {
        return summary.candidate == entry.text(own) &&
               (summary.opponent.empty() || summary.opponent == entry.text(other));
      });
      if (found == result.summaries.end() || found->metrics.empty()) entry[own].refuse();
      return static_cast<std::size_t>(found - result.summaries.begin());
    };
    result.comparisons.push_back({index_of("a", "b"), index_of("b", "a"),
                                  read_estimate(entry, "difference"), entry.number("exact"),
                                  entry.number("unpaired_factor"), entry.flag("decided"),
                                  entry.flag("equal"), entry.number("games_to_decide")});
  }
}

validate::Verdict read_verdict(const Field& root, const Result& result) {
  const std::vector<validate::Test> tests = result.tests();
  if (tests.empty()) root["verdict"].refuse();
  validate::Verdict verdict(tests, root["alpha"].number());
  verdict.level = root["alpha_per_test"].number();
  const std::size_t word = index_among(root["verdict"], {"disagree", "agree", "too few games"});
  verdict.agrees = word > 0;
  verdict.has_too_few_games = word > 1;
  return verdict;
}

// Only games per second is stored, so this picks a count and a time that give that rate.
Timing read_timing(const Field& entry, const Result& result) {
  Timing timing{entry["seconds"].number(), entry["cpu_seconds"].number()};
  timing.scripts = entry.text("scripts");
  const auto rate = entry.number("games_per_second");
  if (!rate || result.summaries.empty()) return timing;
  timing.games = std::max<std::uint64_t>(1, result.summaries[0].games);
  timing.playing_seconds = static_cast<double>(timing.games) / *rate;
  timing.threads = static_cast<int>(entry["threads"].count());
  timing.ranks = entry.has("ranks") ? static_cast<int>(entry["ranks"].count()) : 1;
  timing.kernels = {entry.text("kernel")};
  return timing;
}

}  // namespace

Result read_whole_result(const StoredResult& stored) {
  const Field root = stored.root();
  const Plan plan(stored.study());
  Result result{.study = plan.resolved(), .partial = root.flag("partial")};
  if (root.has("tuned")) (result.tuned = Value())->data = root["tuned"].as<Value::Table>();
  for (const Field& section : root.items("sections"))
    result.sections.push_back(read_section(section));
  if (!result.sections.empty()) {
    result.summaries = {{.players = names_of(plan.scenario(0).setup().players)}};
  } else if (const auto scenario = read_summaries(root, plan, result);
             scenario && root.has("comparisons")) {
    result.design = design_of(*scenario);
    if (result.design->seat >= std::ssize(result.summaries[0].players)) root["results"].refuse();
    read_comparisons(root, result);
  }
  if (root.has("verdict")) result.verdict = read_verdict(root, result);
  result.timing = read_timing(root["timing"], result);
  return result;
}

}  // namespace alea
