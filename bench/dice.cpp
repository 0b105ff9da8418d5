// The generator alone, and single dice.

#include "sim/dice.hpp"

#include <fmt/format.h>

#include "plain.hpp"
#include "registry.hpp"
#include "sim/walk.hpp"

namespace alea::bench {
namespace {

constexpr std::int64_t kDiceRolled = 10'000'000;

void time_generator(benchmark::State& state, sim::Kernel kernel) {
  constexpr std::size_t kWordsEach = 48;  // they stay in the nearest cache
  constexpr std::uint64_t kBatches = 10'000;
  std::vector<std::uint32_t> words(kWordsEach * sim::kLanes);
  const sim::WordSource draw_words = sim::word_source_for(kernel);
  const sim::Streams streams(1, sim::Streams::kDice);
  const sim::Draw whole_words(1U << 31U);
  while (state.KeepRunning()) {
    for (std::uint64_t batch = 0; batch < kBatches; ++batch)
      draw_words(streams, batch * sim::kLanes, whole_words, words);
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(kBatches * words.size()));
}

void time_dice(benchmark::State& state) {
  const Die die(6);
  sim::RandomDice dice(1, 0, sim::Draw(die.total_weight()));
  while (state.KeepRunning()) {
    std::int64_t sum = 0;
    for (std::int64_t roll = 0; roll < kDiceRolled; ++roll) {
      dice.draw();
      sum += dice.roll(die);
    }
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * kDiceRolled);
}

void time_plain_dice(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(plain_dice(kDiceRolled));
  state.SetItemsProcessed(state.iterations() * kDiceRolled);
}

}  // namespace

void register_dice() {
  for (const sim::Kernel kernel : sim::available_kernels()) {
    if (kernel != sim::Kernel::direct)
      add_benchmark(fmt::format("Words of pcg32/{}/1", to_string(kernel)), time_generator, kernel);
  }
  add_benchmark("Single dice/plain/1", time_plain_dice);
  add_benchmark("Single dice/direct/1", time_dice);
}

}  // namespace alea::bench
