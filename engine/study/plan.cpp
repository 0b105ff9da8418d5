#include "engine/study/plan.hpp"

#include <algorithm>
#include <numeric>

namespace alea {
namespace {

void replace_keeping_place(Value& config, Value resolved) {
  resolved.place = {config.place.source};
  config = std::move(resolved);
}

}  // namespace

Plan::Plan(Study study) : resolved_(std::move(study)) {
  if (resolved_.command == "validate") resolved_.alpha = resolved_.alpha.value_or(kDefaultAlpha);
  for (Value& config : resolved_.configs) {
    const Sweep& sweep = sweeps_.emplace_back(config);
    first_jobs_.push_back(jobs() + sweep.size());
    replace_keeping_place(config, sweep.resolved());
  }
  if (auto& other = resolved_.against)
    replace_keeping_place(*other, single_scenario(*other).resolved());
  chosen_.resize(jobs());
  std::iota(chosen_.begin(), chosen_.end(), 0);
}

Plan Plan::only(std::span<const std::size_t> jobs) const {
  Plan part = *this;
  part.chosen_.assign(jobs.begin(), jobs.end());
  return part;
}

std::size_t Plan::config_of(std::size_t job) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(first_jobs_, job) -
                                  first_jobs_.begin()) -
         1;
}

Scenario Plan::scenario(std::size_t job) const {
  const std::size_t config = config_of(job);
  return sweeps_[config].scenario(job - first_jobs_[config]);
}

Value Plan::labels(std::size_t job) const {
  const std::size_t config = config_of(job);
  return sweeps_[config].labels(job - first_jobs_[config]);
}

void Plan::for_each(const Work& work, Order order) const {
  for (std::size_t config = 0; config < sweeps_.size(); ++config) {
    std::vector<std::size_t> points;
    for (const std::size_t job : chosen_) {
      if (config_of(job) == config) points.push_back(job - first_jobs_[config]);
    }
    sweeps_[config].for_each(
        points,
        [&](std::size_t point, Scenario& scenario) { work(first_jobs_[config] + point, scenario); },
        order);
  }
}

std::string Plan::stopping_rule() const {
  for (const Value& config : resolved_.configs) {
    const Value* decides = resolved_.command == "compare" ? config.find("until_decided") : nullptr;
    if (decides != nullptr && std::get<bool>(decides->data)) return "until_decided";
    if (config.find("precision") != nullptr) return "precision";
  }
  return {};
}

std::vector<std::uint64_t> Plan::games() const {
  std::vector<std::uint64_t> games(jobs());
  for_each([&](std::size_t job, const Scenario& scenario) { games[job] = scenario.games(); });
  return games;
}

}  // namespace alea
