#include <algorithm>

#include "sim/dice.hpp"
#include "sim/rules.hpp"
#include "sim/walk.hpp"

namespace alea::sim {

void walk_scalar(const Table& table, std::uint64_t seed, Range games,
                 std::span<BatchOutcome> batches) {
  const Streams streams(seed, Streams::kDice);
  const bool counts = table.counts();
  for (std::size_t game = 0; game < games.size(); ++game) {
    const std::size_t lane = game % kLanes;
    BatchOutcome& played = batches[game / kLanes];
    if (lane == 0) std::ranges::fill(played.counts, 0);
    StepWords words(streams, games.begin + game, table.draw);
    AuxiliaryStream strategies(seed, games.begin + game);
    std::uint32_t entry = table.start();
    auto offset = static_cast<std::uint32_t>(table.endings.size());
    const auto follow = [&](std::uint32_t outcome) {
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
