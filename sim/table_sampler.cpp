#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "sim/simulator.hpp"
#include "sim/walk.hpp"

namespace alea::sim {
namespace {

// Counting by ending is faster only with at least this many games for each counter.
constexpr std::size_t kGamesForACount = 8;
constexpr std::size_t kMostEndingsPaired = 64;

// One load and one multiplication turn a pair's two endings into earlier * endings + later.
void count_pairs(std::span<const std::uint32_t> ended, std::uint64_t endings,
                 std::uint64_t* counts) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t factor = (endings << 32U) + 1;
#pragma GCC unroll 8
  for (std::size_t pair = 0; pair < ended.size() / 2; ++pair) {
    std::uint64_t both = 0;
    std::memcpy(&both, &ended[2 * pair], sizeof both);
    ++counts[(both * factor) >> 32U];
  }
}

class TableSampler final : public Sampler {
 public:
  TableSampler(Table table, Kernel kernel, std::unique_ptr<Sampler> whole)
      : Sampler(whole->variables()),
        table_(std::move(table)),
        whole_(std::move(whole)),
        kernel_(kernel),
        walk_(walker_for(kernel)),
        pairs_endings_(table_.endings.size() <= kMostEndingsPaired),
        has_groups_(std::ranges::any_of(this->variables(), &Variable::grouped)) {
    const auto left_out = std::ranges::find(table_.endings, Record{{0, kLeftOut}});
    if (left_out != table_.endings.end()) {
      left_out->clear();
      left_out_ = static_cast<std::uint32_t>(left_out - table_.endings.begin());
    }
    classify_endings();
  }

  bool change_endings(const std::function<void(Batch&)>& change) override {
    if (table_.events.size() > 1 || table_.tracks()) return false;
    std::vector<Record> changed(table_.endings.size());
    BatchOutcome some(table_);
    Batch batch(variables().size());
    in_batches({0, changed.size()}, [&](Range part) {
      std::iota(some.endings.begin(), some.endings.end(), part.begin);
      batch.reset(part.size());
      read(some, batch);
      change(batch);
      for (int v = 0; v < std::ssize(variables()); ++v) {
        for (std::size_t lane = 0; lane < part.size(); ++lane)
          add_to_record(changed[part.begin + lane], v, batch.column(v)[lane]);
      }
    });
    table_.endings = std::move(changed);
    whole_ =
        amended(std::move(whole_), [change](std::uint64_t, Range, Batch& own) { change(own); });
    classify_endings();
    return true;
  }

  Kernel kernel() const override { return kernel_; }

  std::size_t games_at_once() const override {
    constexpr std::size_t kMostCountsKept = 1U << 18U;
    if (table_.schedule.words_between_refills == 0) return kLanes;
    return kLanes *
           std::min(kMostBatchesWalked,
                    std::max<std::size_t>(4, kMostCountsKept / kLanes / table_.events.size()));
  }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    BatchOutcome played(table_);
    played.values = &batch;
    batch.reset(games.size());
    walk_(table_, seed, games, {&played, 1});
    read(played, batch);
    replay_left_out(seed, games, played, batch);
  }

  void play_all(std::uint64_t seed, Range games, const BatchUser& use) const override {
    if (games_at_once() == kLanes) return Sampler::play_all(seed, games, use);
    Batch batch(variables().size());
    walk(seed, games, [&](Range part, const BatchOutcome& played) {
      batch.reset(part.size());
      read(played, batch);
      replay_left_out(seed, part, played, batch);
      use(part, batch);
    });
  }

  void tally(std::uint64_t seed, Range games, Tally& tally) const override {
    if (table_.events.size() > 1 || table_.tracks() ||
        games.size() < std::max(kGamesForACount * counts_needed(), group_counts_needed())) {
      return Sampler::tally(seed, games, tally);
    }
    const Range pairs = {games.begin + (games.begin % 2), games.end - (games.end % 2)};
    if (games.begin < pairs.begin) Sampler::tally(seed, {games.begin, pairs.begin}, tally);
    if (pairs.end < games.end) Sampler::tally(seed, {pairs.end, games.end}, tally);
    tally_endings(seed, pairs, tally);
  }

 private:
  void classify_endings() {
    ending_classes_.clear();
    for (const Record& ending : table_.endings)
      ending_classes_.push_back(static_cast<std::uint8_t>(class_of(amount_of(ending, 0))));
  }

  void walk(std::uint64_t seed, Range games, const auto& use) const {
    if (games.size() == 0) return;
    const std::size_t at_once = std::min<std::uint64_t>(games_at_once(), games.size());
    std::vector<BatchOutcome> played((at_once + kLanes - 1) / kLanes, BatchOutcome(table_));
    in_parts(games, at_once, [&](Range walked) {
      walk_(table_, seed, walked, played);
      auto batch = played.begin();
      in_batches(walked, [&](Range part) { use(part, *batch++); });
    });
  }

  void read(const BatchOutcome& played, Batch& batch) const {
    for (std::size_t lane = 0; lane < batch.games(); ++lane) {
      for (const auto& [variable, amount] : table_.endings[played.endings[lane]]) {
        batch.column(variable)[lane] = amount;
      }
    }
    for (std::size_t event = 1; event < table_.events.size(); ++event) {
      for (const auto& [variable, amount] : table_.events[event]) {
        add_counts(&played.counts[event * kLanes], amount, batch.column(variable));
      }
    }
  }

  bool leaves_out_any(std::span<const std::uint32_t> ended) const {
    return left_out_ && std::ranges::count(ended, *left_out_) > 0;
  }

  void replay_left_out(std::uint64_t seed, Range games, const BatchOutcome& played,
                       Batch& batch) const {
    if (!leaves_out_any(std::span(played.endings).first(games.size()))) return;
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      if (played.endings[lane] == left_out_) replay_lane(*whole_, seed, games, lane, batch);
    }
  }

  static void add_counts(const std::uint32_t* counts, std::int64_t amount,
                         std::span<std::int64_t> column) {
    if (amount == 1) {  // the usual case needs no 64-bit products, so it becomes vector code
      for (std::size_t lane = 0; lane < column.size(); ++lane) column[lane] += counts[lane];
    } else {
      for (std::size_t lane = 0; lane < column.size(); ++lane)
        column[lane] += amount * counts[lane];
    }
  }

  // A count for each ending of an odd game, by the ending or else the class of the game before it.
  std::size_t counts_needed() const {
    return table_.endings.size() * (pairs_endings_ ? table_.endings.size() : kClasses);
  }

  std::size_t group_counts_needed() const {
    return has_groups_ ? table_.endings.size() * kGroups : 0;
  }

  // When a game's ending determines all its values, one increment tallies a pair of games.
  void tally_endings(std::uint64_t seed, Range pairs, Tally& tally) const {
    const std::size_t endings = table_.endings.size();
    std::vector<std::uint64_t> seen(counts_needed());
    std::vector<std::uint64_t> times(endings);
    std::vector<std::uint32_t> by_group(group_counts_needed());
    walk(seed, pairs, [&](Range part, const BatchOutcome& played) {
      const std::span<const std::uint32_t> ended(played.endings.data(), part.size());
      if (leaves_out_any(ended)) return Sampler::tally(seed, part, tally);
      for (std::size_t lane = 0; has_groups_ && lane < ended.size(); ++lane)
        ++by_group[(ended[lane] * kGroups) + ((part.begin + lane) % kGroups)];
      if (pairs_endings_) return count_pairs(ended, endings, seen.data());
      for (std::size_t lane = 0; lane < ended.size(); lane += 2) {
        ++times[ended[lane]];
        ++seen[(ending_classes_[ended[lane]] * endings) + ended[lane + 1]];
      }
    });
    for (std::size_t cell = 0; cell < seen.size(); ++cell) {
      const std::size_t earlier = cell / endings;
      const std::size_t later = cell % endings;
      if (pairs_endings_) times[earlier] += seen[cell];
      times[later] += seen[cell];
      tally.neighbours[pairs_endings_ ? ending_classes_[earlier] : earlier]
                      [ending_classes_[later]] += seen[cell];
    }
    for (std::size_t ending = 0; ending < endings; ++ending) {
      tally.add(variables(), table_.endings[ending], times[ending]);
      if (has_groups_)
        tally.add_to_groups(variables(), table_.endings[ending],
                            std::span(by_group).subspan(ending * kGroups, kGroups));
    }
  }

  Table table_;
  std::unique_ptr<Sampler> whole_;
  std::optional<std::uint32_t> left_out_;  // the ending of the games that it has to play
  Kernel kernel_;
  WalkFunction walk_;
  bool pairs_endings_;
  bool has_groups_;
  std::vector<std::uint8_t> ending_classes_;
};

}  // namespace

std::unique_ptr<Sampler> table_sampler(Table table, Kernel kernel, std::unique_ptr<Sampler> whole) {
  if (kernel == Kernel::automatic) kernel = available_kernels().back();
  return std::make_unique<TableSampler>(std::move(table), kernel, std::move(whole));
}

}  // namespace alea::sim
