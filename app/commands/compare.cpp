#include "alea/app/commands/commands.hpp"
#include "alea/app/compare/judge.hpp"
#include "alea/app/play/job_runner.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {
namespace {

// The candidates of one study, from their seats to their results.
class Comparer {
 public:
  explicit Comparer(Study& study)
      : study_(study), entrants_(entrants_of(study)), panel_(study, entrants_) {
    for (const std::vector<Strategy>& players : entrants_.tables) {
      solutions_.push_back(solve_if_cheap(tables_.emplace_back(study.reseated(players))));
    }
  }

  Report report(JobRunner& runner, std::size_t number) {
    const Judge judge(study_, entrants_, panel_, solutions_);
    Job job = {
        .number = number,
        .measures = panel_.measures(),
        .engine = [&](sim::Kernel kernel, std::uint64_t games) { return engine(kernel, games); },
        .seed = study_.seed().value_or(0),
        .games = study_.games()};
    if (entrants_.contest.sequential) {
      job.rule = [&](const Tally& tally) { return judge.outlook(tally); };
      if (!study_.keys().has("games")) job.games = kMostGames;
    }
    const Played played = runner.play(job);

    Report report{.contest = entrants_.contest, .comparisons = judge.comparisons(played.tally)};
    for (std::size_t e = 0; e < entrants_.all.size(); ++e)
      report.results.push_back(result(e, played));
    rank_candidates(report.results);
    return report;
  }

 private:
  std::unique_ptr<sim::Engine> engine(sim::Kernel kernel, std::uint64_t games) {
    std::vector<std::unique_ptr<sim::Engine>> engines;
    engines.reserve(tables_.size());
    for (Study& table : tables_) engines.push_back(table.simulator()->engine(kernel, games));
    return sim::panel_engine(std::move(engines), panel_.measures().variables, panel_.readings());
  }

  Result result(std::size_t number, const Played& played) const {
    const Entrant& entrant = entrants_.all[number];
    const Panel::Part& part = panel_.part(number);
    const auto own = [&](const auto& all) {
      return std::vector(all.begin() + part.begin, all.begin() + part.end);
    };
    Played own_games = played;
    own_games.tally.sums = own(played.tally.sums);

    Result result = result_for(tables_[entrant.sittings[0].table]);
    result.candidate = entrant.candidate;
    result.opponent = entrant.opponent;
    result.headline = part.metrics[0].id();
    result.games = played.tally.games;
    result.variables = own(panel_.measures().variables);
    result.played = std::move(own_games);
    for (const Metric& metric : part.metrics) {
      const MetricResult row{metric, result.games,
                             validate::estimate(metric, panel_.measures(), played.tally),
                             exact_over(entrant, metric, solutions_)};
      if (row.estimate || row.exact) result.metrics.push_back(row);
    }
    return result;
  }

  const Study& study_;
  Entrants entrants_;
  Panel panel_;
  std::vector<Study> tables_;
  std::vector<Solution> solutions_;
};

}  // namespace

Report compare_command(const Options& options) {
  const Sweep sweep(with_seed(load_config(options.inputs[0], options)));
  JobRunner runner(options, sweep.size());
  std::vector<Report> points(sweep.size());
  sweep.for_each([&](std::size_t point, Study& study) {
    points[point] = Comparer(study).report(runner, point);
  });

  Report report = report_on(sweep);
  report.contest = points[0].contest;
  for (std::size_t point = 0; point < points.size(); ++point) {
    for (Comparison comparison : points[point].comparisons) {
      comparison.a += report.results.size();
      comparison.b += report.results.size();
      report.comparisons.push_back(comparison);
    }
    for (Result& result : points[point].results) {
      result.sweep = sweep.labels(point);
      report.results.push_back(std::move(result));
    }
  }
  if (!sweep.axes().empty()) mark_best(report.results);
  report.timing = runner.timing();
  return report;
}

}  // namespace alea::app
