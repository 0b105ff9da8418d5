#include "alea/app/page/extras.hpp"

#include <algorithm>

#include "alea/app/study/study.hpp"
#include "alea/sim/runner.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {
namespace {

constexpr std::uint64_t kFirstMilestone = 100;
// About a second's worth each. No more than half of a run is played again.
constexpr std::uint64_t kMostInATable = 1U << 25U;
constexpr std::uint64_t kMostPlayedDirectly = 1U << 17U;

// Whether its games are the first of this study, under the same solved strategies.
bool can_be_replayed(const Result& result, Study& study) {
  const std::optional<Played>& played = result.played;
  return played && played->ranges[0] == sim::Range{0, result.games} &&
         played->policy == study.policy_digest().text();
}

std::vector<Milestone> course_of(const Result& result, Study& study, sim::Kernel kernel) {
  const MetricResult* last = result.headline_row();
  if (last == nullptr || !last->estimate || result.games < 4 * kFirstMilestone) return {};

  const auto engine = study.simulator()->engine(kernel, std::min(result.games, kMostInATable));
  const std::uint64_t most =
      std::min(result.games / 2,
               engine->kernel() == sim::Kernel::direct ? kMostPlayedDirectly : kMostInATable);
  const auto variance = last->exact ? last->exact->variance : std::nullopt;
  std::vector<Milestone> course;
  Tally tally(study.measures().variables);
  for (std::uint64_t games = kFirstMilestone; games <= most; games += games / 5) {
    tally += sim::run(*engine, study.seed().value_or(0), {tally.games, games});
    if (const auto seen = validate::estimate(study.headline(), study.measures(), tally, variance))
      course.push_back({games, *seen});
  }
  course.push_back({result.games, *last->estimate});
  return course;
}

}  // namespace

void add_what_a_page_shows(Report& report, const Options& options) {
  for (Report& other : report.others) add_what_a_page_shows(other, options);
  if (report.contest || report.request.shard) return;
  for (Result& result : report.results) {
    if (result.metrics.empty() || !result.sweep.entries().empty()) continue;
    Study study(result.stand_in.value_or(report.configs()[result.config]));
    result.board = study.measures().board;
    for (const MetricFamily& family : study.declaration().metrics) {
      const Metric named{.name = family.name, .index = family.index};
      std::string meaning = named.id() + ": " + family.help + ".";
      std::erase(meaning, '`');
      result.meanings.try_emplace(family.name, meaning);
    }
    if (can_be_replayed(result, study)) result.course = course_of(result, study, options.kernel);
  }
}

}  // namespace alea::app
