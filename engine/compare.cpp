#include <fmt/format.h>

#include "engine/commands.hpp"
#include "engine/compare/pairwise.hpp"
#include "engine/compare/pooled_exact.hpp"
#include "engine/summary.hpp"
#include "sim/simulator.hpp"

namespace alea {
namespace {

std::optional<std::string> note_on_fixed_seat(const Metric& headline, const Scenario& scenario,
                                              const ComparisonDesign& design) {
  const std::string id = headline.id();
  if (design.seat || for_seat(id, 0) != id || !is_by_seat(unindexed(id), scenario.declaration()))
    return std::nullopt;
  return fmt::format(
      "The seats rotate, so {} is often an opponent's. For the candidate's own, write [candidate] "
      "in place of the seat.",
      id);
}

// Turns the candidates of one scenario into a job, and the job's games into a result.
class Comparer {
 public:
  Comparer(Scenario& scenario, Entrants entrants)
      : scenario_(scenario), entrants_(std::move(entrants)), joint_(scenario, entrants_) {
    for (const std::vector<Strategy>& players : entrants_.lineups)
      lineups_.push_back(scenario.reseated(players));
  }

  void play(Runner& runner, std::size_t number) {
    for (Scenario& lineup : lineups_)
      solutions_.push_back(runner.reports() ? solve_if_cheap(lineup) : Solution());
    const PairwiseTests pairwise(scenario_, entrants_, joint_, solutions_);
    Job job = {
        .number = number,
        .measures = joint_.measures(),
        .sampler = [&](sim::Kernel kernel, std::uint64_t games) { return sampler(kernel, games); },
        .policy = [&] { return policy(&Scenario::policy_digest); },
        .legacy_policy = [&] { return policy(&Scenario::legacy_policy_digest); },
        .seed = scenario_.seed().value_or(0),
        .games = scenario_.games(),
        .result = [&](const PlayedGames& played) { return result_of(pairwise, played); }};
    if (entrants_.design.sequential) {
      job.rule = [&](const Tally& tally) { return pairwise.decision(tally); };
      if (!scenario_.keys().has("games")) job.games = kMostGames;
    }
    runner.play(job);
  }

 private:
  Digest policy(Digest (Scenario::*digest_of)()) {
    Digest digest;
    for (Scenario& lineup : lineups_) digest.add((lineup.*digest_of)().value());
    return digest;
  }

  Result result_of(const PairwiseTests& pairwise, const PlayedGames& played) const {
    Result result{.design = entrants_.design, .comparisons = pairwise.comparisons(played.tally)};
    for (std::size_t e = 0; e < entrants_.all.size(); ++e)
      result.summaries.push_back(summary_of_entrant(e, played));
    if (entrants_.all.size() == 1) return {.summaries = result.summaries};
    rank_candidates(result.summaries);
    return result;
  }

  std::unique_ptr<sim::Sampler> sampler(sim::Kernel kernel, std::uint64_t games) {
    std::vector<std::unique_ptr<sim::Sampler>> samplers;
    samplers.reserve(lineups_.size());
    for (Scenario& lineup : lineups_)
      samplers.push_back(lineup.simulator()->sampler(kernel, games));
    return sim::joint_sampler(std::move(samplers), joint_.measures().variables, joint_.readings());
  }

  Summary summary_of_entrant(std::size_t number, const PlayedGames& played) const {
    const Entrant& entrant = entrants_.all[number];
    const JointGame::Part& part = joint_.part(number);
    const auto own = [&](const auto& all) {
      return std::vector(all.begin() + part.begin, all.begin() + part.end);
    };
    PlayedGames own_games = played;
    own_games.variables = own(played.variables);
    own_games.tally.sums = own(played.tally.sums);

    Summary summary = empty_summary(lineups_[entrant.placements[0].lineup]);
    summary.candidate = entrant.candidate;
    summary.opponent = entrant.opponent;
    summary.headline = part.metrics[0].id();
    summary.games = played.tally.games;
    summary.played = std::move(own_games);
    for (const Metric& metric : part.metrics) {
      const Measures& measures = joint_.measures();
      const auto variance = variance_over(entrant, metric, solutions_, measures, played.tally);
      const MetricResult row{metric, summary.games,
                             validate::estimate(metric, measures, played.tally, variance),
                             exact_over(entrant, metric, solutions_, scenario_.measures())};
      if (row.estimate || row.exact) summary.metrics.push_back(row);
    }
    if (part.counted) {
      summary.notes.push_back(fmt::format(
          "For {}, {} of {} met the headline's condition.",
          entrant.candidate + (entrant.opponent.empty() ? "" : " against " + entrant.opponent),
          with_commas(static_cast<std::uint64_t>(played.tally.sums[*part.counted].values)),
          counted(played.tally.games * entrant.placements.size(), "game")));
    }
    explain_cautions(summary);
    if (const auto note = note_on_fixed_seat(part.metrics[0], scenario_, entrants_.design))
      summary.notes.push_back(*note);
    return summary;
  }

  const Scenario& scenario_;
  Entrants entrants_;
  JointGame joint_;
  std::vector<Scenario> lineups_;
  std::vector<Solution> solutions_;
};

}  // namespace

void submit_rotated_job(Scenario& scenario, std::size_t number, Runner& runner) {
  Comparer(scenario, rotation_of(scenario)).play(runner, number);
}

void compare_jobs(const Plan& plan, Runner& runner) {
  plan.for_each(
      [&](std::size_t number, Scenario& scenario) {
        Comparer(scenario, entrants_of(scenario)).play(runner, number);
      },
      runner.order());
}

}  // namespace alea
