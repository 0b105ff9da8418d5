// A worker: any MPI rank other than rank 0.
#include "engine/commands.hpp"
#include "engine/engine.hpp"
#include "engine/jobs/coordinator.hpp"

namespace alea {
namespace {

// Goes through the same jobs as rank 0, and plays the games that it is assigned.
class Worker final : public Runner {
 public:
  Worker(Cluster& cluster, sim::Kernel kernel) : cluster_(cluster), kernel_(kernel) {}

  // Runs until rank 0 dismisses it. After a failure, it answers every assignment with that failure.
  void serve(Study study) {
    Failure failure{.message = "it was given a job that it does not have"};
    try {
      submit_jobs(Plan(std::move(study)), *this);
    } catch (const Dismissed&) {
      return;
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
    std::unique_ptr<sim::Sampler> sampler;
    std::string policy;
    for (const Assignment* given = assignment(); given != nullptr; given = assignment()) {
      if (given->job != job.number) return;
      if (!sampler) {
        sampler = job.sampler(kernel_, job.games);
        policy = job.policy().text();
      }
      Reply reply = reply_with(*sampler, job.seed, given->games_of(cluster_.rank()));
      reply.policy = policy;
      answer(std::move(reply));
    }
    throw Dismissed();
  }

  Order order() const override { return Order::one_by_one; }
  bool reports() const override { return false; }

 private:
  struct Dismissed : std::exception {};

  // The assignment still to be answered, waiting for one if need be; null once dismissed.
  const Assignment* assignment() {
    if (!unanswered_) {
      const std::string message = cluster_.broadcast({});
      if (message.empty()) return nullptr;
      unanswered_ = unpack_assignment(message);
    }
    return &*unanswered_;
  }

  void answer(Reply reply) {
    cluster_.gather(packed(std::move(reply)));
    unanswered_.reset();
  }

  Cluster& cluster_;
  sim::Kernel kernel_;
  std::optional<Assignment> unanswered_;
};

}  // namespace

void Engine::serve() {
  const std::string study = options_.cluster->broadcast({});
  if (study.empty()) return;
  execute([&] { Worker(*options_.cluster, options_.kernel).serve(unpack_study(study)); });
}

}  // namespace alea
