// Plays the jobs of one command, on this machine's threads and on any other ranks.
#pragma once

#include <mutex>

#include "alea/app/cluster/crew.hpp"
#include "alea/app/play/findings.hpp"
#include "alea/app/play/ledger.hpp"
#include "alea/app/play/meter.hpp"

namespace alea::app {

class JobRunner final : public Runner {
 public:
  JobRunner(const Options& options, const Plan& plan, std::optional<Checkpoint> checkpoint,
            Findings& findings);

  // Several jobs may be played at once. Each posts its part of the report.
  void play(const Job& job) override;

  // The ranks share each job, so they must all be at the same one.
  Order order() const override { return crew_ ? Order::one_by_one : Order::parallel; }

  // Once all the jobs are played.
  void finish();

 private:
  class Fold;

  void post_end();
  void halt();

  const Options& options_;
  Findings& findings_;
  std::optional<Crew> crew_;
  std::mutex mutex_;  // for the next five
  Ledger ledger_;
  Meter meter_;
  std::map<std::size_t, const Job*> under_way_;
  bool rows_are_whole_ = false;
  bool has_remarked_ = false;
  Findings::Watch watch_;
};

}  // namespace alea::app
