#include "alea/app/play/ledger.hpp"

#include <fmt/format.h>

#include <system_error>

#include "alea/app/store/lost_bytes.hpp"

namespace alea::app {
namespace {

constexpr auto kBetweenSaves = std::chrono::seconds(2);

// A checkpoint so large that it is slow to write is written less often.
constexpr int kPlayingForEachSaving = 20;

InputError too_few_games(const std::string& path, std::uint64_t held) {
  return {{path},
          fmt::format("this checkpoint holds {} already, and none can be taken out; ask for at "
                      "least as many, or name another file",
                      counted(held, "game"))};
}

}  // namespace

Ledger::Ledger(const Options& options, const Plan& plan, std::optional<Checkpoint> checkpoint)
    : options_(options), request_(plan.resolved()), checkpoint_(std::move(checkpoint)) {
  if (options.each) each_.emplace(*options.each, "--each");
  if (!checkpoint_) return;
  games_ = checkpoint_->resume(request_);
  std::uint64_t resumed = 0;
  for (const auto& [job, played] : games_) resumed += played.tally.games;
  if (resumed == 0) return;
  refuse_fewer_games(plan);
  options.tell(fmt::format("Resuming from {}, which holds {}.", checkpoint_->path(),
                           counted(resumed, "game")));
}

// Before any job adds to the file.
void Ledger::refuse_fewer_games(const Plan& plan) const {
  const std::vector<std::uint64_t> games = plan.games();
  for (std::size_t job = 0; job < games.size() && checkpoint_; ++job) {
    const Played* played = games_of(job);
    const bool capped = request_.configs[plan.config_of(job)].find("games") != nullptr;
    if (capped && played != nullptr && played->tally.games > games[job])
      throw too_few_games(checkpoint_->path(), played->tally.games);
  }
}

Played Ledger::start_of(const Job& job, const std::string& policy, sim::Range goal) const {
  const Played* stored = games_of(job.number);
  if (stored == nullptr || !checkpoint_) {
    return {job.number,
            policy,
            {{goal.begin, goal.begin}},
            names_of(job.measures.variables),
            Tally(job.measures.variables)};
  }
  const std::string& path = checkpoint_->path();
  Played played = *stored;
  restore_lost_bytes(played.variables, names_of(job.measures.variables));
  refuse_unfit_games(played, job.measures, path);
  if (stored->policy != policy && stored->policy != job.legacy_policy().text()) {
    throw InputError({path},
                     fmt::format("its strategies were solved differently (policy {}, not {}); "
                                 "resume with the build of alea that made it, or name another file",
                                 stored->policy, policy));
  }
  if (stored->ranges.size() > 1 || stored->ranges[0].begin != goal.begin) {
    throw InputError({path}, "its games are not the first of this run; name another file");
  }
  if (stored->ranges[0].end > goal.end) throw too_few_games(path, stored->tally.games);
  return played;
}

void Ledger::write_rows(std::string_view rows) {
  try {
    if (each_) each_->write(rows);
  } catch (const std::system_error& error) {
    rows_failure_ = error.what();
    options_.tell(rows_failure_ + ". The games go on without it.");
    each_.reset();
  }
}

void Ledger::record(const Played& played) {
  games_[played.job] = played;
  unsaved_ = true;
  if (Clock::now() >= next_save_) save();
}

const Played* Ledger::games_of(std::size_t job) const {
  const auto found = games_.find(job);
  return found != games_.end() ? &found->second : nullptr;
}

void Ledger::save() {
  if (!checkpoint_ || !unsaved_) return;
  const Clock::time_point started = Clock::now();
  try {
    checkpoint_->save(request_, games_);
    unsaved_ = false;
    save_failure_.clear();
  } catch (const std::system_error& error) {
    if (save_failure_.empty())
      options_.tell(fmt::format("{}. Any earlier checkpoint is kept.", error.what()));
    save_failure_ = error.what();
  }
  const Clock::time_point now = Clock::now();
  next_save_ =
      now + std::max<Clock::duration>(kBetweenSaves, kPlayingForEachSaving * (now - started));
}

Names Ledger::close(bool rows_are_whole) {
  save();
  try {
    if (each_ && rows_are_whole) each_->commit();
  } catch (const std::system_error& error) {
    rows_failure_ = error.what();
  }
  each_.reset();
  Names failures = {save_failure_, rows_failure_};
  std::erase(failures, "");
  return failures;
}

}  // namespace alea::app
