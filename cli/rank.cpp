#include "alea/app/cluster/rank.hpp"

#include <ostream>

#include "alea/app/cluster/crew.hpp"
#include "alea/app/commands/commands.hpp"
#include "alea/app/store/stored_result.hpp"
#include "alea/model/parallel.hpp"

namespace alea::app {
namespace {

// Goes through the same jobs as rank 0, and plays the games that it is assigned.
class Helper final : public Runner {
 public:
  explicit Helper(Cluster& cluster) : cluster_(cluster) {}

  // Until it is dismissed. After a failure, that is its reply to every assignment.
  void serve(const Names& arguments) {
    const std::string request = cluster_.broadcast({});
    if (request.empty()) return;
    Failure failure{.message = "it was given a job that it does not have"};
    try {
      const Options options = parse_command_line(arguments).options;
      kernel_ = options.kernel;
      with_threads(options.threads,
                   [&] { give_jobs(Plan(StoredResult(request, "rank 0").request()), *this); });
    } catch (const Dismissed&) {
      return;
    } catch (const std::exception&) {
      failure = current_failure();
    }
    while (assignment() != nullptr) answer({.failure = failure});
  }

  void play(const Job& job) override {
    std::unique_ptr<sim::Engine> engine;
    std::string policy;
    for (const Assignment* given = assignment(); given != nullptr; given = assignment()) {
      if (given->job != job.number) return;
      if (!engine) {
        engine = job.engine(kernel_, job.games);
        policy = job.policy().text();
      }
      Reply reply = reply_with(*engine, job.seed, given->games_of(cluster_.rank()));
      reply.policy = policy;
      answer(std::move(reply));
    }
    throw Dismissed();
  }

  Order order() const override { return Order::one_by_one; }
  bool reports() const override { return false; }

 private:
  struct Dismissed : std::exception {};

  // The one that has yet to be answered; null once it is dismissed.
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
  sim::Kernel kernel_ = sim::Kernel::automatic;
  std::optional<Assignment> unanswered_;
};

}  // namespace

ExitStatus run_rank(const Names& arguments, std::ostream& out, std::ostream& errors,
                    const Surroundings& surroundings) {
  Cluster& cluster = *surroundings.cluster;
  const Names lines = cluster.gather(join(arguments, "\n"));
  if (cluster.rank() > 0) {
    Helper(cluster).serve(arguments);
    return kDone;
  }
  ExitStatus status = kBadInput;
  if (std::ranges::count(lines, lines[0]) == std::ssize(lines)) {
    status = run_program(arguments, out, errors, surroundings);
  } else {
    errors << "alea: error: the ranks were given different command lines; give all the same one, "
              "or set ALEA_MPI=off to run them apart\n";
  }
  cluster.broadcast({});
  return status;
}

}  // namespace alea::app
