// Plays batches of games by walking a table.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/kernel.hpp"
#include "sim/sampler.hpp"
#include "sim/streams.hpp"
#include "sim/table.hpp"

namespace alea::sim {

inline constexpr std::size_t kLanes = Batch::kCapacity;

// The ending and the event counts of each game in a batch.
struct BatchOutcome {
  explicit BatchOutcome(const Table& table)
      : counts(table.counts() ? table.events.size() * kLanes : 0) {}

  // For a table that tracks a series.
  void add_points(const Table& table, std::uint32_t entry_index, std::size_t lane) const {
    const TablePoint* next = &table.points[table.first_points[entry_index]];
    do {
      next->point.add_to(values->of_game(lane));
    } while (!next++->is_last);
  }

  alignas(64) std::array<std::uint32_t, kLanes> endings{};
  std::vector<std::uint32_t> counts;  // of each event in each game: [event * kLanes + lane]
  Batch* values = nullptr;            // where points go, as soon as they are tracked
};

// The most batches in one walk. With refills, more are faster, as lanes stand idle only at the end.
// So few that a walk's steps fit 32 bits.
inline constexpr std::size_t kMostBatchesWalked = 32;

// The games must fit one batch unless the table's schedule has refills.
using WalkFunction = void (*)(const Table& table, std::uint64_t seed, Range games,
                              std::span<BatchOutcome> played);

// The walk in plain C++, one game at a time.
void walk_scalar(const Table& table, std::uint64_t seed, Range games,
                 std::span<BatchOutcome> played);

// The words that a kernel draws for a whole batch of games, as StepWords does: [step * kLanes +
// lane].
using WordSource = void (*)(const Streams& streams, std::uint64_t first_game, const Draw& draw,
                            std::span<std::uint32_t> words);

void draw_words_scalar(const Streams& streams, std::uint64_t first_game, const Draw& draw,
                       std::span<std::uint32_t> words);

// Null when this build or this processor lacks the kernel.
WalkFunction walker_for(Kernel kernel);
WordSource word_source_for(Kernel kernel);

}  // namespace alea::sim
