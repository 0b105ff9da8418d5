#include "engine/jobs/result_parts.hpp"

#include "core/context.hpp"
#include "engine/result/conclusions.hpp"

namespace alea {
namespace {

void append_part(Result part, std::size_t job, const Plan& plan, Result& result) {
  for (Comparison& comparison : part.comparisons) {
    comparison.a += result.summaries.size();
    comparison.b += result.summaries.size();
    result.comparisons.push_back(comparison);
  }
  for (Summary& summary : part.summaries) {
    summary.config = plan.config_of(job);
    summary.sweep = plan.labels(job);
    result.partial |= summary.played && summary.played->stopped == Stopped::interrupted;
    result.summaries.push_back(std::move(summary));
  }
  result.partial |= part.partial;
  if (!result.design) result.design = part.design;
}

// A shard or a partial run has no verdict: that comes from `merge`, or from the resumed run.
void withhold_verdicts(Result& result) {
  for (Summary& summary : result.summaries) summary.tests.clear();
  if (!result.study.shard) return;
  result.comparisons.clear();
  for (Summary& summary : result.summaries) summary.rank = 0;
}

}  // namespace

Result collect(const Plan& plan, const std::function<void(ResultParts&)>& work) {
  ResultParts parts(plan.jobs());
  try {
    work(parts);
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the missing parts show it
  }
  const Study& study = plan.resolved();
  Result result = {.study = study};
  for (std::size_t job = 0; job < parts.size(); ++job) {
    std::optional<Result> part = std::exchange(parts[job], std::nullopt);
    if (part) append_part(std::move(*part), job, plan, result);
    result.partial |= !part;
  }
  for (std::size_t config = 0; config < study.configs.size() && !study.shard; ++config) {
    if (plan.is_swept(config))
      mark_best(std::ranges::equal_range(result.summaries, config, {}, &Summary::config));
  }
  if (result.partial || study.shard) {
    withhold_verdicts(result);
  } else if (study.alpha) {
    add_verdict(result, *study.alpha);
  }
  return result;
}

}  // namespace alea
