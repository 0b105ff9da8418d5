// Rank 0's side of a cluster: it shares out each job's games, and adds up the tallies.
#pragma once

#include <atomic>

#include "alea/app/cluster/cluster.hpp"
#include "alea/app/cluster/messages.hpp"
#include "alea/app/play/job.hpp"
#include "alea/sim/runner.hpp"

namespace alea::app {

// A failure on any rank is thrown here.
class Crew {
 public:
  // Sends the helpers the whole request, so that they need read no file.
  Crew(Cluster& cluster, const Request& request);

  // All ranks solve the job's strategies at once. `own` does so here, and gives their digest.
  std::string prepare(std::size_t job, const std::function<std::string()>& own);

  // As sim::run does.
  void run(const sim::Engine& engine, const Job& job, sim::Range games,
           const sim::Observer& observe);

  int ranks() const { return static_cast<int>(shares_.size()); }
  int helpers_threads() const { return helpers_threads_; }

 private:
  std::vector<Reply> exchange(const Assignment& assignment, const std::function<Reply()>& own);
  std::vector<std::uint64_t> share_out(sim::Range games) const;

  Cluster& cluster_;
  std::vector<double> shares_;  // the games that each rank plays in a wave
  std::atomic<int> helpers_threads_ = 0;
};

// Plays the games, and says how long they took.
Reply reply_with(const sim::Engine& engine, std::uint64_t seed, sim::Range games);

}  // namespace alea::app
