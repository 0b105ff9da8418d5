#include "io/shards.hpp"

#include <fmt/format.h>

#include "core/text_file.hpp"
#include "engine/study/plan.hpp"
#include "io/checkpoint.hpp"
#include "io/stored_sums.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostNamed = 40;

std::vector<sim::Range> gaps_in(const PlayedGames* played, std::uint64_t games) {
  std::vector<sim::Range> gaps;
  std::uint64_t reached = 0;
  for (const sim::Range& range : played != nullptr ? played->ranges : std::vector<sim::Range>()) {
    if (range.begin > reached) gaps.push_back({reached, range.begin});
    reached = range.end;
  }
  if (reached < games) gaps.push_back({reached, games});
  return gaps;
}

// The number of the shard that a game is in.
std::uint64_t shard_of(std::uint64_t game, std::uint64_t games, std::uint64_t shards) {
  return static_cast<std::uint64_t>(((Int128{game + 1} * shards) + games - 1) / games);
}

// "2, 5-7, 9", as Slurm's --array takes them.
std::string runs_text(const std::set<std::pair<std::uint64_t, std::uint64_t>>& runs,
                      const char* to) {
  Names parts;
  for (auto run = runs.begin(); run != runs.end();) {
    auto [first, last] = *run;
    for (++run; run != runs.end() && run->first <= last + 1; ++run)
      last = std::max(last, run->second);
    parts.push_back(first == last ? std::to_string(first) : fmt::format("{}{}{}", first, to, last));
  }
  if (parts.size() > kMostNamed) {
    parts.resize(kMostNamed);
    parts.emplace_back("and more");
  }
  return join(parts);
}

}  // namespace

void Shards::add(const std::string& path) {
  const std::string text = read_text_file(path, {}, kLargestResult);
  if (!is_json(text)) {
    throw InputError({path},
                     "only JSON results can be merged; run each shard with --out FILE.json");
  }
  const StoredResult stored(text, path);
  add(stored.is_checkpoint() ? parse_checkpoint(text, path) : stored, path);
}

void Shards::add(const StoredResult& stored, const std::string& path) {
  sources_.push_back(path);
  if (!stored.played_games()) {
    refuse("this result holds no games; merge those of run, validate or compare");
  }
  Study study = stored.study();
  if (study.shard) counts_.insert(study.shard->count);
  study.shard.reset();
  if (sources_.size() == 1) study_ = study;
  if (const auto how = difference_from(study)) {
    refuse(fmt::format("this is of another study than {}: {}; merge only the shards of one run",
                       source(), *how));
  }
  for (const auto& [job, played] : stored.games()) add_games(played);
}

std::optional<std::string> Shards::difference_from(const Study& other) const {
  auto how = difference(other, study_);
  // A shard from an older version lacks the keys that are newer. Resolving it adds their defaults.
  if (how) how = difference(Plan(other).resolved(), Plan(study_).resolved());
  const auto against = [](const Study& study) {
    return to_string(study.against.value_or(Value()));
  };
  if (!how && against(other) != against(study_)) how = "its --against is different";
  return how;
}

void Shards::add_games(const PlayedGames& more) {
  const auto [found, is_first] = jobs_.try_emplace(more.job, Sum{more});
  Sum& sum = found->second;
  for (const sim::Range& range : more.ranges) add_piece(range, sum);
  if (is_first) return;

  PlayedGames& played = sum.played;
  if (more.policy != played.policy) {
    refuse(
        fmt::format("its strategies were solved differently from those of {} (policy "
                    "{}, not {}); run all the shards with one build of alea",
                    source(), more.policy, played.policy));
  }
  const bool alike = more.variables == played.variables &&
                     std::ranges::equal(more.tally.sums, played.tally.sums, have_one_shape);
  if (alike) played.tally += more.tally;
  if (!alike || !is_sound(played.tally)) {
    refuse(fmt::format(
        "its tallies do not fit those of {}; run all the shards with one version of alea",
        source()));
  }
  played.ranges.clear();
  for (const auto& [begin, piece] : sum.pieces) {
    if (played.ranges.empty() || played.ranges.back().end < begin)
      played.ranges.push_back({begin, begin});
    played.ranges.back().end = piece.end;
  }
}

void Shards::add_piece(sim::Range games, Sum& sum) const {
  const auto after = sum.pieces.lower_bound(games.end);
  if (after != sum.pieces.begin()) {
    const auto& [begin, piece] = *std::prev(after);
    if (piece.end > games.begin) {
      refuse(fmt::format("this overlaps {}: both have the games {} to {}; leave one of them out",
                         sources_[piece.source], std::max(begin, games.begin),
                         std::min(piece.end, games.end) - 1));
    }
  }
  sum.pieces[games.begin] = {games.end, sources_.size() - 1};
}

const PlayedGames* Shards::games_of(std::size_t job) const {
  const auto found = jobs_.find(job);
  return found != jobs_.end() ? &found->second.played : nullptr;
}

std::string Shards::missing(const std::vector<std::uint64_t>& games) const {
  const std::uint64_t count = counts_.size() == 1 ? *counts_.begin() : 0;
  std::set<std::pair<std::uint64_t, std::uint64_t>> runs;  // of shards, or else of games
  for (std::size_t job = 0; job < games.size(); ++job) {
    const auto name = [&](std::uint64_t game) {
      return count > 0 ? shard_of(game, games[job], count) : game;
    };
    for (const auto [begin, end] : gaps_in(games_of(job), games[job]))
      runs.emplace(name(begin), name(end - 1));
  }
  if (runs.empty()) return {};
  if (count == 0)
    return fmt::format("Games are missing{}: {}.",
                       games.size() > 1 ? " from some of the scenarios" : "",
                       runs_text(runs, " to "));
  const auto [first, last] = *runs.begin();
  if (runs.size() == 1 && first == last)
    return fmt::format("Shard {}/{} is missing or unfinished.", first, count);
  return fmt::format("Of the {} shards, these are missing or unfinished: {}.", count,
                     runs_text(runs, "-"));
}

}  // namespace alea
