#include "io/stored_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/digest.hpp"
#include "io/lost_bytes.hpp"
#include "io/stored_sums.hpp"
#include "sim/streams.hpp"

namespace alea {
namespace {

std::vector<sim::Range> read_ranges(const Field& list) {
  std::vector<sim::Range> ranges;
  for (const Field& range : list.items()) {
    const std::vector<Field> ends = range.items();
    if (ends.size() != 2 || ends[0].count() >= ends[1].count()) list.refuse();
    if (!ranges.empty() && ranges.back().end >= ends[0].count()) list.refuse();
    ranges.push_back({ends[0].count(), ends[1].count()});
  }
  if (ranges.empty()) list.refuse();
  return ranges;
}

std::vector<std::uint64_t> read_counts(const Field& list) {
  std::vector<std::uint64_t> counts;
  for (const Field& count : list.items()) counts.push_back(count.count());
  return counts;
}

void read_neighbours(const Field& table, Tally& tally) {
  const std::vector<Field> rows = table.items();
  if (rows.size() != kClasses) table.refuse();
  for (std::size_t row = 0; row < kClasses; ++row) {
    const std::vector<std::uint64_t> counts = read_counts(rows[row]);
    if (counts.size() != kClasses) table.refuse();
    std::ranges::copy(counts, tally.neighbours[row].begin());
  }
}

// Each row is a variable's index, minimum and maximum.
void read_extremes(const Field& entry, Tally& tally) {
  for (const Field& row : entry.items("extremes")) {
    const std::vector<Field> cells = row.items();
    if (cells.size() != 3 || cells[0].count() >= tally.sums.size()) row.refuse();
    tally.sums[cells[0].count()].extremes = {cells[1].as<std::int64_t>(),
                                             cells[2].as<std::int64_t>()};
  }
}

// In a comparison, each candidate's entry has some of its job's variables.
void add_entry(const Field& entry, GamesByJob& jobs) {
  const PlayedGames part = read_played(entry);
  const auto [found, is_first] = jobs.try_emplace(part.job, part);
  if (is_first) return;
  PlayedGames& played = found->second;
  if (part.ranges != played.ranges) entry["ranges"].refuse();
  std::ranges::copy(part.variables, std::back_inserter(played.variables));
  std::ranges::copy(part.tally.sums, std::back_inserter(played.tally.sums));
}

Int128 total_of(std::span<const std::uint64_t> counts) {
  return std::accumulate(counts.begin(), counts.end(), Int128{0});
}

}  // namespace

std::string checksum_of(const PlayedGames& played) {
  Digest digest;
  digest.add(played.job).add_all(played.ranges).add_all(played.tally.neighbours);
  for (const Sums& sums : played.tally.sums) add_to_checksum(sums, digest);
  return digest.text();
}

PlayedGames read_played(const Field& entry) {
  const Field tallies = entry["tallies"];
  PlayedGames played = {entry["job"].count(), entry["policy"].as<std::string>(),
                        read_ranges(entry["ranges"])};
  for (const sim::Range& range : played.ranges) played.tally.games += range.size();
  read_neighbours(tallies["neighbours"], played.tally);
  for (const Field& variable : tallies["variables"].items()) {
    played.variables.push_back(variable["name"].as<std::string>());
    played.tally.sums.push_back(read_sums(variable));
  }
  read_extremes(entry, played.tally);
  if (tallies["check"].as<std::string>() != checksum_of(played) || !is_sound(played.tally))
    tallies.refuse();
  return played;
}

StoredResult::StoredResult(std::string_view json, std::string source, Figures figures)
    : root_(parse_json(json, source, figures)), source_(std::move(source)) {
  const auto refuse = [&](const std::string& why) { throw InputError({source_}, why); };
  const auto* found = root().has("format") ? root_.find("format")->as<std::int64_t>() : nullptr;
  const std::int64_t format = found != nullptr ? *found : 0;
  if (format < 1)
    refuse("this JSON is not a result of alea; write a config in TOML, as `alea init GAME` does");
  if (format > kResultFormat) {
    refuse(fmt::format(
        "this file has format {}, and this alea reads up to format {}; use a newer alea", format,
        kResultFormat));
  }
  if (!root().has("config"))
    refuse("this result holds no config; use one from run, solve, validate or compare");
  if (const auto stream = root()["stream"].as<std::int64_t>(); stream != sim::kStreamVersion) {
    refuse(fmt::format(
        "this file used dice stream {}, and this alea has stream {}; use the alea that made it",
        stream, sim::kStreamVersion));
  }
}

// `validate --observed` stores entries, but they have no job.
bool StoredResult::played_games() const {
  if (!find_name(root()["command"].as<std::string>(), {"run", "validate", "compare"})) return false;
  const std::vector<Field> results = root()["results"].items();
  return results.empty() || results[0].has("job");
}

Study StoredResult::study() const {
  const Field root(root_, source_);
  Study study{.command = root["command"].as<std::string>()};
  for (const Field& entry : root.items("configs")) study.configs.push_back(entry.sourced_config());
  if (study.configs.empty()) study.configs = {root["config"].config(source_)};
  if (study.configs.size() > 1 && study.command != "validate") root["configs"].refuse();
  note_lost_bytes(study, source_);
  if (root.has("against")) study.against = root["against"].sourced_config();
  if (root.has("shard")) study.shard = parse_shard(root["shard"].as<std::string>(), {source_});
  if (study.command != "validate") return study;
  const double alpha = root["alpha"].as<double>();
  if (alpha <= 0 || alpha >= 1) root["alpha"].refuse();
  study.alpha = alpha;
  return study;
}

GamesByJob StoredResult::games() const {
  GamesByJob jobs;
  for (const Field& entry : root()["results"].items()) add_entry(entry, jobs);
  return jobs;
}

bool is_sound(const Tally& tally) {
  Int128 pairs = 0;
  for (const auto& row : tally.neighbours) pairs += total_of(row);
  return pairs <= tally.games && std::ranges::all_of(tally.sums, [&](const Sums& sums) {
           return is_sound(sums, tally.games);
         });
}

void refuse_unfit_games(const PlayedGames& played, const Measures& measures,
                        const std::string& source) {
  const Tally empty(measures.variables);
  bool fits = played.variables == names_of(measures.variables);
  for (std::size_t v = 0; fits && v < measures.variables.size(); ++v) {
    const Variable& variable = measures.variables[v];
    const Sums& sums = played.tally.sums[v];
    const Int128 games = played.tally.games - sums.left_out;
    fits = have_one_shape(sums, empty.sums[v]) && sums.values >= games * variable.least &&
           sums.values <= games * variable.most;
  }
  if (fits) return;
  throw InputError(
      {source},
      "its tallies are not those of its study; use a whole copy, and the alea that made it");
}

}  // namespace alea
