// The data that only the HTML page shows: convergence curves, boards and the metrics' meanings.

#include <algorithm>

#include "engine/engine.hpp"
#include "sim/runner.hpp"
#include "sim/simulator.hpp"

namespace alea {
namespace {

constexpr std::uint64_t kFirstPoint = 100;
// Caps on the games replayed, with and without a transition table; each takes about a second. At
// most half of a run is replayed.
constexpr std::uint64_t kMostReplayedWithTable = 1U << 25U;
constexpr std::uint64_t kMostReplayedDirectly = 1U << 17U;

// Whether the summary's games start at game 0, and were played with this scenario's policies.
bool can_be_replayed(const Summary& summary, Scenario& scenario) {
  const std::optional<PlayedGames>& played = summary.played;
  return played && played->ranges[0] == sim::Range{0, summary.games} &&
         played->policy == scenario.policy_digest().text();
}

std::vector<ConvergencePoint> convergence_of(const Summary& summary, Scenario& scenario,
                                             sim::Kernel kernel) {
  const MetricResult* last = summary.headline_row();
  if (last == nullptr || !last->estimate || summary.games < 4 * kFirstPoint) return {};

  const auto sampler =
      scenario.simulator()->sampler(kernel, std::min(summary.games, kMostReplayedWithTable));
  const std::uint64_t most = std::min(summary.games / 2, sampler->kernel() == sim::Kernel::direct
                                                             ? kMostReplayedDirectly
                                                             : kMostReplayedWithTable);
  const auto variance = last->exact ? last->exact->variance : std::nullopt;
  std::vector<ConvergencePoint> convergence;
  Tally tally(scenario.measures().variables);
  for (std::uint64_t games = kFirstPoint; games <= most; games += games / 5) {
    tally += sim::run(*sampler, scenario.seed().value_or(0), {tally.games, games});
    if (const auto seen =
            validate::estimate(scenario.headline(), scenario.measures(), tally, variance))
      convergence.push_back({games, *seen});
  }
  convergence.push_back({summary.games, *last->estimate});
  return convergence;
}

void add_to(Result& result, sim::Kernel kernel) {
  for (Result& other : result.others) add_to(other, kernel);
  if (result.design || result.study.shard) return;
  for (Summary& summary : result.summaries) {
    if (summary.metrics.empty() || !summary.sweep.entries().empty()) continue;
    Scenario scenario(summary.stand_in.value_or(result.configs()[summary.config]));
    summary.board = scenario.measures().board;
    for (const MetricFamily& family : scenario.declaration().metrics) {
      const Metric named{.name = family.name, .index = family.index};
      std::string meaning = named.id() + ": " + family.help + ".";
      std::erase(meaning, '`');
      summary.meanings.try_emplace(family.name, meaning);
    }
    if (can_be_replayed(summary, scenario))
      summary.convergence = convergence_of(summary, scenario, kernel);
  }
}

}  // namespace

// A failure here only loses charts, and must not lose the finished result.
void Engine::add_page_data(Result& result) {
  execute([&] {
    try {
      add_to(result, options_.kernel);
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      notify(std::string("The page lacks some of its charts: ") + error.what());
    }
  });
}

}  // namespace alea
