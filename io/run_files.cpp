#include "io/run_files.hpp"

#include <fmt/format.h>

#include <chrono>
#include <system_error>

#include "engine/result/game_columns.hpp"
#include "io/checkpoint.hpp"
#include "io/csv_cell.hpp"
#include "io/lost_bytes.hpp"
#include "io/output_file.hpp"

namespace alea {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kSaveInterval = std::chrono::seconds(2);

// A checkpoint so large that it is slow to write is written less often.
constexpr int kPlayToSaveTimeRatio = 20;

InputError too_few_games(const std::string& path, std::uint64_t held) {
  return {{path},
          fmt::format("this checkpoint holds {} already, and none can be taken out; ask for at "
                      "least as many, or name another file",
                      counted(held, "game"))};
}

// Writing rows is far slower than playing, so games are played in small batches.
constexpr std::uint64_t kRowsAtOnce = 1U << 14U;

void check_each_flag(const Plan& plan) {
  if (plan.resolved().command == "compare") {
    throw InputError({"--each"},
                     "a comparison writes no row for each game; run its config instead");
  }
  if (plan.jobs() == 1) return;
  throw InputError(
      {"--each"},
      "this goes with one scenario; give one config, and choose one point of a sweep with --set");
}

std::string each_game_header(const Measures& measures) {
  std::string header = "game";
  for (const GameColumn& column : game_columns(measures)) header += "," + text_cell(column.name);
  return header + '\n';
}

std::string each_game_rows(const sim::Sampler& sampler, std::uint64_t seed, sim::Range games,
                           const Measures& measures) {
  const std::vector<GameColumn> columns = game_columns(measures);
  std::string rows;
  sampler.play_all(seed, games, [&](sim::Range part, const Batch& batch) {
    for (std::size_t lane = 0; lane < part.size(); ++lane) {
      if (measures.given && batch.column(*measures.given)[lane] == 0) continue;
      rows += std::to_string(part.begin + lane);
      for (const GameColumn& column : columns) {
        rows += ',';
        if (column.known_when && batch.column(*column.known_when)[lane] == 0) continue;
        rows += column.text(batch.column(column.variable)[lane]);
      }
      rows += '\n';
    }
  });
  return rows;
}

class FileWriter final : public RunObserver {
 public:
  FileWriter(std::optional<Checkpoint> checkpoint, std::optional<std::string> each)
      : checkpoint_(std::move(checkpoint)), each_path_(std::move(each)) {}

  void begin(const Plan& plan) override {
    study_ = plan.resolved();
    if (each_path_) {
      check_each_flag(plan);
      each_.emplace(*each_path_, "--each");
    }
    if (checkpoint_) take_games(*checkpoint_, plan);
  }

  // The --each file is rewritten, so the checkpoint's games are replayed to get their rows.
  std::optional<PlayedGames> resume(const Job& job, const sim::Sampler& sampler,
                                    const std::string& policy, sim::Range goal) override {
    const auto stored = games_.find(job.number);
    std::optional<PlayedGames> played;
    if (checkpoint_ && stored != games_.end())
      played = checked_start(stored->second, job, policy, goal, checkpoint_->path());
    if (each_) write_rows(each_game_header(job.measures));
    const std::uint64_t end = played ? played->ranges[0].end : goal.begin;
    for (std::uint64_t game = goal.begin; each_ && game < end; game += kRowsAtOnce)
      write_rows(each_game_rows(sampler, job.seed, {game, std::min(end, game + kRowsAtOnce)},
                                job.measures));
    rows_are_whole_ = true;
    return played;
  }

  void record(const Job& job, const sim::Sampler& sampler, const PlayedGames& played,
              sim::Range fresh) override {
    if (each_) write_rows(each_game_rows(sampler, job.seed, fresh, job.measures));
    record_whole(played);
  }

  bool has_games_of(std::size_t job) const override { return games_.contains(job); }

  void record_whole(const PlayedGames& played) override {
    if (!checkpoint_) return;
    games_[played.job] = played;
    is_unsaved_ = true;
    if (Clock::now() >= next_save_) save();
  }

  std::uint64_t most_games_at_once() const override {
    return each_path_ ? kRowsAtOnce : kMostGames;
  }

  // Writes the files for the last time, and returns a message for each failure.
  Names close() {
    save();
    try {
      if (each_ && rows_are_whole_) each_->commit();
    } catch (const std::system_error& error) {
      rows_failure_ = error.what();
    }
    Names failures = {save_failure_, rows_failure_};
    std::erase(failures, "");
    return failures;
  }

 private:
  // Refuses a study with fewer games than the checkpoint holds, before any job changes the file.
  void take_games(Checkpoint& checkpoint, const Plan& plan) {
    games_ = checkpoint.resume(study_);
    if (games_.empty()) return;
    const std::vector<std::uint64_t> asked = plan.games();
    std::uint64_t resumed = 0;
    for (const auto& [job, played] : games_) {
      resumed += played.tally.games;
      const bool capped =
          job < asked.size() && study_.configs[plan.config_of(job)].find("games") != nullptr;
      if (capped && played.tally.games > asked[job])
        throw too_few_games(checkpoint.path(), played.tally.games);
    }
    notify(fmt::format("Resuming from {}, which holds {}.", checkpoint.path(),
                       counted(resumed, "game")));
  }

  // Refuses games that are not the start of `goal`.
  static PlayedGames checked_start(PlayedGames played, const Job& job, const std::string& policy,
                                   sim::Range goal, const std::string& path) {
    restore_lost_bytes(played.variables, names_of(job.measures.variables));
    refuse_unfit_games(played, job.measures, path);
    if (played.policy != policy && played.policy != job.legacy_policy().text()) {
      throw InputError(
          {path}, fmt::format("its strategies were solved differently (policy {}, not {}); "
                              "resume with the build of alea that made it, or name another file",
                              played.policy, policy));
    }
    if (played.ranges.size() > 1 || played.ranges[0].begin != goal.begin) {
      throw InputError({path}, "its games are not the first of this run; name another file");
    }
    if (played.ranges[0].end > goal.end) throw too_few_games(path, played.tally.games);
    return played;
  }

  void write_rows(std::string_view rows) {
    try {
      if (each_) each_->write(rows);
    } catch (const std::system_error& error) {
      rows_failure_ = error.what();
      notify(rows_failure_ + ". The games go on without it.");
      each_.reset();
    }
  }

  void save() {
    if (!checkpoint_ || !is_unsaved_) return;
    const Clock::time_point started = Clock::now();
    try {
      checkpoint_->save(study_, games_);
      is_unsaved_ = false;
      save_failure_.clear();
    } catch (const std::system_error& error) {
      if (save_failure_.empty())
        notify(fmt::format("{}. Any earlier checkpoint is kept.", error.what()));
      save_failure_ = error.what();
    }
    const Clock::time_point now = Clock::now();
    next_save_ =
        now + std::max<Clock::duration>(kSaveInterval, kPlayToSaveTimeRatio * (now - started));
  }

  Study study_;
  std::optional<Checkpoint> checkpoint_;
  GamesByJob games_;
  bool is_unsaved_ = false;
  Clock::time_point next_save_;
  std::string save_failure_;

  std::optional<std::string> each_path_;
  std::optional<OutputFile> each_;
  bool rows_are_whole_ = false;
  std::string rows_failure_;
};

}  // namespace

Result simulate_with(const RunFiles& files, Engine& engine, Study study) {
  std::optional<Checkpoint> checkpoint;
  // A shard must name its seed, since the other shards cannot know a drawn one.
  if (files.checkpoint) checkpoint.emplace(*files.checkpoint);
  if (checkpoint && !study.shard) checkpoint->restore_seeds(study);
  FileWriter writer(std::move(checkpoint), files.each);
  Result result = engine.simulate(std::move(study), &writer);
  result.failures = writer.close();
  return result;
}

}  // namespace alea
