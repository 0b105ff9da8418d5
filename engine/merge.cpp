#include "alea/app/commands/commands.hpp"
#include "alea/app/commands/flags.hpp"
#include "alea/app/store/shards.hpp"

namespace alea::app {
namespace {

// Its jobs were played elsewhere.
class ShardRunner final : public Runner {
 public:
  ShardRunner(const Shards& shards, Findings& findings) : shards_(shards), findings_(findings) {}

  void play(const Job& job) override {
    const Played* stored = shards_.games_of(job.number);
    if (stored == nullptr) return;
    refuse_unfit_games(*stored, job.measures, shards_.source());
    Played played = *stored;
    const auto stop = job.rule ? job.rule(played.tally).stop : std::nullopt;
    const bool whole = played.tally.games == job.games;
    played.stopped = stop.value_or(whole ? Stopped::games : Stopped::interrupted);
    findings_.post(job.number, job.report(played));
  }

 private:
  const Shards& shards_;
  Findings& findings_;
};

}  // namespace

void merge_shards(const Shards& shards, const Options& options, Findings& findings) {
  Request request = shards.request();
  if (request.alpha && options.alpha) request.alpha = options.alpha;
  if (!request.alpha) note_ignored_flags(options, {"--alpha"}, "only `validate` has tests");
  const Plan& plan = findings.open(std::move(request));
  // A run that stops on its data has no shards, and only its rule can say whether it is finished.
  const std::string missing = plan.stopping_rule().empty() ? shards.missing(plan.games()) : "";
  if (!missing.empty()) {
    if (!options.partial)
      throw InputError(missing +
                       " Add the missing results, or give --partial to merge what there is");
    options.tell(missing);
  }
  ShardRunner runner(shards, findings);
  give_jobs(plan, runner);
}

void merge_command(const Options& options, Findings& findings) {
  Shards shards;
  for (const std::string& path : options.inputs) shards.add(path);
  merge_shards(shards, options, findings);
}

}  // namespace alea::app
