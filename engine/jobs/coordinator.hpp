// Rank 0's side of a cluster: it shares out a job's games or whole jobs, and gathers the tallies.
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

  // Shares out whole jobs, in waves. `own` plays this rank's, and `take` gets the others' games.
  void deal(std::span<const std::size_t> jobs,
            const std::function<void(std::span<const std::size_t>)>& own,
            const std::function<void(PlayedGames)>& take);

  // What one rank would have taken for all the games that run() has played.
  double seconds_played() const { return seconds_played_; }
  int ranks() const { return static_cast<int>(shares_.size()); }
  int worker_threads() const { return worker_threads_; }

 private:
  std::vector<WorkerReply> exchange(const Assignment& assignment,
                                    const std::function<WorkerReply()>& own);
  std::vector<std::uint64_t> share_out(sim::Range games) const;
  void set_share(std::size_t rank, std::uint64_t done, double waves_taken);

  Cluster& cluster_;
  std::vector<double> shares_;  // the games, or whole jobs, that each rank plays in a wave
  double seconds_played_ = 0;
  std::atomic<int> worker_threads_ = 0;
};

// Plays the games and times them.
WorkerReply reply_with(const sim::Sampler& sampler, std::uint64_t seed, sim::Range games);

}  // namespace alea
