// `tune`: a search, and then a run of its best point on dice that the search has not seen.

#include <fmt/format.h>

#include "engine/commands.hpp"
#include "engine/engine.hpp"
#include "engine/jobs/job_runner.hpp"
#include "engine/tune/findings.hpp"
#include "engine/tune/search.hpp"

namespace alea {
namespace {

constexpr const char* kSearching = "searching";
constexpr std::uint64_t kDefaultBudget = 1'000'000;
constexpr std::uint64_t kBudgetForEachSensitivityGame = 8;

// Enough that every point of the first stage gets a game, and every block of the sensitivities.
std::uint64_t budget_of(const Scenario& scenario, const SearchSpace& space, const Trials& trials) {
  constexpr std::uint64_t kLeastForEachKey = 2000;
  const std::uint64_t least = kLeastForEachKey * space.dimensions().size() * trials.copies();
  if (!scenario.keys().has("budget")) return std::max(kDefaultBudget, least);
  const auto budget = static_cast<std::uint64_t>(scenario.keys().get<std::int64_t>("budget"));
  if (budget >= least || trials.is_exact()) return std::max(budget, least);
  scenario.keys().refuse(
      "budget", fmt::format("a search of {} needs a budget of {} games or more",
                            counted(space.dimensions().size(), "key"), with_commas(least)));
}

std::string subject_of(const Scenario& scenario, const Trials& trials) {
  const std::string id = scenario.headline().id();
  if (trials.direction().even) return "the gap between the highest seat and the lowest";
  return trials.copies() > 1 ? with_seat(id, kCandidate) : id;
}

bool rotates_first_player(const Scenario& scenario) {
  const Settings& keys = scenario.keys();
  if (scenario.candidate_seat() || scenario.setup().players.size() == 1 ||
      keys.is("better", "even"))
    return false;
  const std::string metric = keys.has("metric") ? scenario.as_written(keys.at("metric")) : "";
  return keys.has("seat") || for_seat(metric, 0) != metric;
}

}  // namespace

void submit_tuned_job(Scenario& scenario, std::size_t number, Runner& runner) {
  (rotates_first_player(scenario) ? submit_rotated_job : submit_run_job)(scenario, number, runner);
}

Result Engine::tune(Study study, SearchLog& log) {
  study.command = "tune";
  draw_missing_seeds(study);
  return timed("tune", [&](Result& result) {
    const SearchSpace space(study.configs.at(0));
    const auto study_at = [&](const SearchPoint& point) {
      return Study{.command = "tune", .configs = {space.resolved(point)}};
    };
    log.on_start(study_at(space.start()));
    const Scenario start(space.config(space.start()));
    const std::size_t copies = rotates_first_player(start) ? start.setup().players.size() : 1;
    Trials trials(space, submit_tuned_job, copies, options_.kernel, log);
    const std::uint64_t budget = budget_of(start, space, trials);
    const std::uint64_t kept = budget / kBudgetForEachSensitivityGame;
    Search search(space, trials, budget - kept, [](double share) {
      report_progress(
          {.share = share * (1 - (1.0 / kBudgetForEachSensitivityGame)), .task = kSearching});
    });
    // What a stop leaves.
    const auto note_best = [&] {
      const std::optional<SearchPoint> best = search.best();
      if (best) {
        result = {.study = study_at(*best), .sections = {paste_section(space, *best)}};
        result.tuned = space.values(*best);
      }
      return best;
    };
    try {
      search.run();
    } catch (const Interrupted&) {
      Context unstopped;  // the game is loaded again for the config
      unstopped.added_games = context_.added_games;
      const Context::Scope scope(&unstopped);
      note_best();
      throw;
    }
    const std::optional<SearchPoint> best = note_best();
    if (!best) {
      start.keys().refuse("tune", fmt::format("{} had no value at any point that was tried, or the "
                                              "games never ended; try one point with `alea run`",
                                              start.headline().id()));
    }

    const Section sensitivity =
        sensitivity_section(space, trials, *best, subject_of(start, trials),
                            budget - std::min(budget - kept, trials.games_played()));
    Result played =
        play_jobs(Plan(result.study), submit_jobs, options_.kernel, options_.cluster, nullptr);
    if (played.summaries.empty()) throw Interrupted();
    Summary& summary = played.summaries[0];
    summary.sections = {sensitivity, result.sections[0]};
    std::erase_if(summary.sections, [](const Section& section) { return section.rows.empty(); });
    const Names notes = search_notes(space, trials, *best);
    summary.notes.insert(summary.notes.begin(), notes.begin(), notes.end());
    played.study = result.study;
    played.tuned = result.tuned;
    result = std::move(played);
  });
}

}  // namespace alea
