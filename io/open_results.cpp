#include "io/open_results.hpp"

#include <algorithm>
#include <variant>

#include "core/text_file.hpp"
#include "io/checkpoint.hpp"
#include "io/result_reader.hpp"
#include "io/shards.hpp"

namespace alea {
namespace {

// A study's whole result, or the parts of one that are still to be added up.
using Stored = std::variant<Result, Shards>;

void add_result(const std::string& path, bool has_others, std::vector<Stored>& studies) {
  const std::string text = read_text_file(path, {}, kLargestResult);
  if (!is_json(text)) {
    throw InputError({path},
                     "this is not a JSON result; give --out FILE.json to the command that plays or "
                     "solves, or --out FILE.html to get the page at once");
  }
  const StoredResult stored(text, path, Figures::kept);
  const Study study = stored.study();
  const bool may_be_completed =
      has_others && stored.root().flag("partial") && stored.played_games();
  const bool is_part = study.shard || stored.is_checkpoint() || may_be_completed;
  if (!is_part) {
    studies.emplace_back(read_whole_result(stored));
    return;
  }

  auto same = std::ranges::find_if(studies, [&](const Stored& each) {
    const auto* shards = std::get_if<Shards>(&each);
    return shards != nullptr && !shards->difference_from(study);
  });
  if (same == studies.end()) same = studies.emplace(studies.end(), Shards());
  std::get<Shards>(*same).add(stored.is_checkpoint() ? parse_checkpoint(text, path) : stored, path);
}

Result merged(const Shards& shards, const MergeOptions& options, Engine& engine) {
  Study study = shards.study();
  if (study.alpha && options.alpha) study.alpha = options.alpha;
  const auto check = [&](const Plan& plan) {
    // A run with a stopping rule has no shards, and only the rule can say whether it is finished.
    const std::string missing = plan.stopping_rule().empty() ? shards.missing(plan.games()) : "";
    if (missing.empty()) return;
    if (!options.allows_partial)
      throw InputError(missing +
                       " Add the missing results, or give --partial to merge what there is");
    notify(missing);
  };
  return engine.merge(std::move(study), check, [&](const Job& job) -> std::optional<PlayedGames> {
    const PlayedGames* played = shards.games_of(job.number);
    if (played == nullptr) return std::nullopt;
    refuse_unfit_games(*played, job.measures, shards.source());
    return *played;
  });
}

}  // namespace

Result merge_results(const Names& paths, const MergeOptions& options, Engine& engine) {
  Shards shards;
  for (const std::string& path : paths) shards.add(path);
  return merged(shards, options, engine);
}

Result open_results(const Names& paths, const MergeOptions& options, Engine& engine) {
  std::vector<Stored> studies;
  for (const std::string& path : paths) add_result(path, paths.size() > 1, studies);
  const auto result_of = [&](Stored& study) {
    auto* whole = std::get_if<Result>(&study);
    return whole != nullptr ? std::move(*whole) : merged(std::get<Shards>(study), options, engine);
  };
  Result result = result_of(studies[0]);
  for (std::size_t i = 1; i < studies.size(); ++i) result.others.push_back(result_of(studies[i]));
  return result;
}

}  // namespace alea
