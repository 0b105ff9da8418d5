#include "alea/app/play/findings.hpp"

#include <utility>

#include "alea/app/play/conclusions.hpp"

namespace alea::app {
namespace {

void append_part(Report part, std::size_t job, const Plan& plan, Report& report) {
  for (Comparison& comparison : part.comparisons) {
    comparison.a += report.results.size();
    comparison.b += report.results.size();
    report.comparisons.push_back(comparison);
  }
  for (Result& result : part.results) {
    result.config = plan.config_of(job);
    result.sweep = plan.labels(job);
    report.partial |= result.played && result.played->stopped == Stopped::interrupted;
    report.results.push_back(std::move(result));
  }
  if (!report.contest) report.contest = part.contest;
}

// Some of the games are not enough to judge by: `merge` does that, or the run once it is resumed.
void withhold_verdicts(Report& report) {
  for (Result& result : report.results) result.tests.clear();
  if (!report.request.shard) return;
  report.comparisons.clear();
  for (Result& result : report.results) result.rank = 0;
}

}  // namespace

const Plan& Findings::open(Request request) {
  Plan plan(std::move(request));
  const std::scoped_lock lock(mutex_);
  parts_.resize(plan.jobs());
  report_ = {.request = plan.resolved()};
  return plan_.emplace(std::move(plan));
}

void Findings::post(std::size_t job, Report part) {
  const std::scoped_lock lock(mutex_);
  parts_[job] = std::move(part);
}

void Findings::post_end(Timing timing, Names failures) {
  const std::scoped_lock lock(mutex_);
  report_.timing = std::move(timing);
  report_.failures = std::move(failures);
}

void Findings::post_whole(Report report) {
  const std::scoped_lock lock(mutex_);
  report_ = std::move(report);
}

Report Findings::take() {
  const std::scoped_lock lock(mutex_);
  return assemble();
}

Report Findings::interrupt() {
  halt_mutex_.lock();
  if (halt_) halt_();
  mutex_.lock();
  return assemble();
}

Report Findings::assemble() {
  Report report = std::move(report_);
  if (!plan_) return report;
  for (std::size_t job = 0; job < parts_.size(); ++job) {
    std::optional<Report> part = std::exchange(parts_[job], std::nullopt);
    if (part) append_part(std::move(*part), job, *plan_, report);
    report.partial |= !part;
  }
  const Request& request = report.request;
  for (std::size_t config = 0; config < request.configs.size() && !request.shard; ++config) {
    if (plan_->is_swept(config))
      mark_best(std::ranges::equal_range(report.results, config, {}, &Result::config));
  }
  if (report.partial || request.shard) {
    withhold_verdicts(report);
  } else if (request.alpha) {
    add_verdict(report, *request.alpha);
  }
  return report;
}

Findings::Watch::Watch(Findings& findings, std::function<void()> halt) : findings_(findings) {
  const std::scoped_lock lock(findings_.halt_mutex_);
  findings_.halt_ = std::move(halt);
}

Findings::Watch::~Watch() {
  const std::scoped_lock lock(findings_.halt_mutex_);
  findings_.halt_ = nullptr;
}

}  // namespace alea::app
