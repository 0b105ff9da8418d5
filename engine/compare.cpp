#include "alea/app/commands/commands.hpp"
#include "alea/app/compare/judge.hpp"
#include "alea/app/results.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {
namespace {

// The candidates of one study, from their seats to their results.
class Comparer {
 public:
  explicit Comparer(Study& study)
      : study_(study), entrants_(entrants_of(study)), panel_(study, entrants_) {
    for (const std::vector<Strategy>& players : entrants_.tables)
      tables_.push_back(study.reseated(players));
  }

  void play(Runner& runner, std::size_t number) {
    for (Study& table : tables_)
      solutions_.push_back(runner.reports() ? solve_if_cheap(table) : Solution());
    const Judge judge(study_, entrants_, panel_, solutions_);
    Job job = {
        .number = number,
        .measures = panel_.measures(),
        .engine = [&](sim::Kernel kernel, std::uint64_t games) { return engine(kernel, games); },
        .policy = [&] { return policy(&Study::policy_digest); },
        .legacy_policy = [&] { return policy(&Study::legacy_policy_digest); },
        .seed = study_.seed().value_or(0),
        .games = study_.games(),
        .report = [&](const Played& played) { return report(judge, played); }};
    if (entrants_.contest.sequential) {
      job.rule = [&](const Tally& tally) { return judge.outlook(tally); };
      if (!study_.keys().has("games")) job.games = kMostGames;
    }
    runner.play(job);
  }

 private:
  Digest policy(Digest (Study::*digest_of)()) {
    Digest digest;
    for (Study& table : tables_) digest.add((table.*digest_of)().value());
    return digest;
  }

  Report report(const Judge& judge, const Played& played) const {
    Report report{.contest = entrants_.contest, .comparisons = judge.comparisons(played.tally)};
    for (std::size_t e = 0; e < entrants_.all.size(); ++e)
      report.results.push_back(result(e, played));
    rank_candidates(report.results);
    return report;
  }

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
    own_games.variables = own(played.variables);
    own_games.tally.sums = own(played.tally.sums);

    Result result = empty_result(tables_[entrant.sittings[0].table]);
    result.candidate = entrant.candidate;
    result.opponent = entrant.opponent;
    result.headline = part.metrics[0].id();
    result.games = played.tally.games;
    result.played = std::move(own_games);
    for (const Metric& metric : part.metrics) {
      const Measures& measures = panel_.measures();
      const auto variance = variance_over(entrant, metric, solutions_, measures, played.tally);
      const MetricResult row{metric, result.games,
                             validate::estimate(metric, measures, played.tally, variance),
                             exact_over(entrant, metric, solutions_)};
      if (row.estimate || row.exact) result.metrics.push_back(row);
    }
    explain_cautions(result);
    return result;
  }

  const Study& study_;
  Entrants entrants_;
  Panel panel_;
  std::vector<Study> tables_;
  std::vector<Solution> solutions_;
};

}  // namespace

void compare_jobs(const Plan& plan, Runner& runner) {
  plan.for_each([&](std::size_t number, Study& study) { Comparer(study).play(runner, number); },
                runner.order());
}

}  // namespace alea::app
