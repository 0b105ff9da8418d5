// Keeps the games played so far in the files that follow a run: its checkpoint, and `--each`.
#pragma once

#include <chrono>

#include "alea/app/options.hpp"
#include "alea/app/output_file.hpp"
#include "alea/app/play/job.hpp"
#include "alea/app/store/checkpoint.hpp"

namespace alea::app {

// For one thread at a time. A file that cannot be written does not stop the games.
class Ledger {
 public:
  Ledger(const Options& options, const Plan& plan, std::optional<Checkpoint> checkpoint);

  // The job's games from an earlier run, or none. Refuses those that are not the start of `goal`.
  Played start_of(const Job& job, const std::string& policy, sim::Range goal) const;

  void write_rows(std::string_view rows);
  void record(const Played& played);

  // Null before any are recorded.
  const Played* games_of(std::size_t job) const;

  // Writes the files for the last time, and says which could not be written.
  Names close(bool rows_are_whole);

 private:
  using Clock = std::chrono::steady_clock;

  void refuse_fewer_games(const Plan& plan) const;
  void save();

  const Options& options_;
  const Request& request_;
  std::optional<Checkpoint> checkpoint_;
  std::optional<OutputFile> each_;
  GamesByJob games_;
  bool unsaved_ = false;
  Clock::time_point next_save_;
  std::string save_failure_;
  std::string rows_failure_;
};

}  // namespace alea::app
