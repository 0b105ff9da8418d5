// Rank 0's side of a cluster: it shares out each job's games, and adds up the tallies.
#pragma once

#include <atomic>

#include "engine/jobs/cluster.hpp"
#include "engine/jobs/job.hpp"
#include "engine/jobs/messages.hpp"
#include "sim/runner.hpp"

namespace alea {

// A failure on any rank is thrown here.
class Coordinator {
 public:
  // Sends the workers the whole study, so that they read no files.
  Coordinator(Cluster& cluster, const Study& study);

  // Has every rank solve the job's strategies, and checks that their digests match. `own` does this
  // rank's part and returns its digest.
  std::string prepare(std::size_t job, const std::function<std::string()>& own);

  // Like sim::run, over all the ranks.
  void run(const sim::Sampler& sampler, const Job& job, sim::Range games,
           const sim::Observer& observe);

  int ranks() const { return static_cast<int>(shares_.size()); }
  int worker_threads() const { return worker_threads_; }

 private:
  std::vector<Reply> exchange(const Assignment& assignment, const std::function<Reply()>& own);
  std::vector<std::uint64_t> share_out(sim::Range games) const;

  Cluster& cluster_;
  std::vector<double> shares_;  // the games that each rank plays in a wave
  std::atomic<int> worker_threads_ = 0;
};

// Plays the games and times them.
Reply reply_with(const sim::Sampler& sampler, std::uint64_t seed, sim::Range games);

}  // namespace alea
