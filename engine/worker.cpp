// A worker: any MPI rank other than rank 0.
#include <mutex>

#include "core/stopwatch.hpp"
#include "engine/commands.hpp"
#include "engine/engine.hpp"
#include "engine/jobs/coordinator.hpp"
#include "validate/stopping.hpp"

namespace alea {
namespace {

// Plays short jobs from start to end, and keeps their games.
class WholeJobRunner final : public Runner {
 public:
  WholeJobRunner(const Plan& plan, sim::Kernel kernel) : plan_(plan), kernel_(kernel) {}

  void play(const Job& job) override {
    const auto& shard = plan_.resolved().shard;
    const sim::Range goal = shard ? shard->of(job.games) : sim::Range{0, job.games};
    const auto sampler = job.sampler(kernel_, goal.size());
    PlayedGames played = {job.number,
                          job.policy().text(),
                          {{goal.begin, goal.begin}},
                          names_of(job.measures.variables),
                          Tally(job.measures.variables)};
    std::optional<Stopped> stop;
    for (std::uint64_t& reached = played.ranges[0].end; !stop && reached < goal.end;) {
      const std::uint64_t end =
          job.rule ? std::min(goal.end, validate::next_look(reached)) : goal.end;
      played.tally += sim::run(*sampler, job.seed, {std::exchange(reached, end), end});
      if (job.rule) stop = job.rule(played.tally).stop;
    }
    played.stopped = stop.value_or(Stopped::games);
    const std::scoped_lock lock(mutex_);
    played_.push_back(std::move(played));
  }

  // A stopping rule may use the exact values.
  bool reports() const override { return !plan_.stopping_rule().empty(); }

  std::vector<PlayedGames> take() { return std::move(played_); }

 private:
  const Plan& plan_;
  sim::Kernel kernel_;
  std::mutex mutex_;
  std::vector<PlayedGames> played_;
};

// Plays the games, or the whole jobs, that it is assigned.
class Worker final : public Runner {
 public:
  Worker(Cluster& cluster, sim::Kernel kernel) : cluster_(cluster), kernel_(kernel) {}

  // Runs until rank 0 dismisses it. After a failure, it answers every assignment with that failure.
  void serve(Study study) {
    Failure failure;
    try {
      const Plan plan(std::move(study));
      while (const Assignment* given = assignment()) {
        given->whole_jobs.empty() ? submit_jobs(plan.only({&given->job, 1}), *this)
                                  : play_whole(plan.only(given->jobs_of(cluster_.rank())));
      }
    } catch (const Interrupted&) {
      failure = {.is_interruption = true};
    } catch (const InputError& error) {
      failure = {true, error.place(), error.what()};
    } catch (const std::exception& error) {
      failure = {.message = error.what()};
    }
    while (assignment() != nullptr) answer({.failure = failure});
  }

  void play(const Job& job) override {
    const std::unique_ptr<sim::Sampler> sampler = job.sampler(kernel_, job.games);
    const std::string policy = job.policy().text();
    while (const Assignment* given = assignment()) {
      if (given->job != job.number || !given->whole_jobs.empty()) return;
      WorkerReply reply = reply_with(*sampler, job.seed, given->games_of(cluster_.rank()));
      reply.policy = policy;
      answer(std::move(reply));
    }
  }

  Order order() const override { return Order::one_by_one; }
  bool reports() const override { return false; }

 private:
  void play_whole(const Plan& plan) {
    const Stopwatch stopwatch;
    WholeJobRunner runner(plan, kernel_);
    submit_jobs(plan, runner);
    answer({.seconds = stopwatch.seconds(), .whole_jobs = runner.take()});
  }

  // The assignment still to be answered, waiting for one if need be; null once dismissed.
  const Assignment* assignment() {
    if (!unanswered_ && !is_dismissed_) {
      const std::string message = cluster_.broadcast({});
      is_dismissed_ = message.empty();
      if (!is_dismissed_) unanswered_ = unpack_assignment(message);
    }
    return unanswered_ ? &*unanswered_ : nullptr;
  }

  void answer(WorkerReply reply) {
    cluster_.gather(packed(std::move(reply)));
    unanswered_.reset();
  }

  Cluster& cluster_;
  sim::Kernel kernel_;
  std::optional<Assignment> unanswered_;
  bool is_dismissed_ = false;
};

}  // namespace

void Engine::serve() {
  const std::string study = options_.cluster->broadcast({});
  if (study.empty()) return;
  execute([&] { Worker(*options_.cluster, options_.kernel).serve(unpack_study(study)); });
}

}  // namespace alea
