#include <algorithm>

#include "sim/dice.hpp"
#include "sim/rules.hpp"
#include "sim/walk.hpp"

namespace alea::sim {

namespace {

void walk_batch(const Table& table, std::uint64_t seed, Range games, BatchOutcome& played) {
  const Streams streams(seed, Streams::kDice);
  const bool counts = table.counts();
  const bool tracks = table.tracks();
  const std::uint32_t start = table.start();
  std::ranges::fill(played.counts, 0);
  for (std::size_t lane = 0; lane < games.size(); ++lane) {
    StepWords words(streams, games.begin + lane, table.draw);
    AuxiliaryStream strategies(seed, games.begin + lane);
    std::uint32_t entry = start;
    auto offset = static_cast<std::uint32_t>(table.endings.size());
    const auto follow = [&](std::uint32_t outcome) {
      if (tracks) played.add_points(table, offset + outcome, lane);
      entry = table.entries[offset + outcome];
      offset = table.wide() ? table.wide_offsets[offset + outcome] : table.offset.of(entry);
    };
    std::uint32_t ticks = 0;
    for (std::int64_t steps = 0; table.width.of(entry) > 0; ++steps) {
      count_step(steps);
      std::uint32_t word = words.next();
      const std::uint32_t width = table.width.of(entry);
      const bool time_is_up = table.clock > 0 && ticks == table.clock;
      follow(time_is_up ? width : take_digit(word, width));
      while (table.mix.of(entry) != 0)
        follow(strategies.below(static_cast<int>(table.width.of(entry))));
      ticks += table.tick.of(entry);
      if (counts) ++played.counts[(table.event.of(entry) * kLanes) + lane];
    }
    played.endings[lane] = offset;
  }
}

}  // namespace

void walk_scalar(const Table& table, std::uint64_t seed, Range games,
                 std::span<BatchOutcome> played) {
  auto batch = played.begin();
  in_batches(games, [&](Range part) { walk_batch(table, seed, part, *batch++); });
}

void draw_words_scalar(const Streams& streams, std::uint64_t first_game, const Draw& draw,
                       std::span<std::uint32_t> words) {
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    StepWords own(streams, first_game + lane, draw);
    for (std::size_t at = lane; at < words.size(); at += kLanes) {
      words[at] = own.next();
    }
  }
}

}  // namespace alea::sim
