#include "sim/runner.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <chrono>

#include "core/parallel.hpp"

namespace alea::sim {

// Games are played in waves; after each, all the games so far are done. A wave is cut into parts
// long enough to hide the cost of starting one, and short enough that no worker waits long for the
// last. Timing affects only the cuts, never the games.
Tally run(const Sampler& sampler, std::uint64_t seed, Range games, const Observer& observe) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kPartTime = std::chrono::microseconds(500);
  constexpr auto kWaveTime = std::chrono::milliseconds(100);

  const Tally empty(sampler.variables());
  tbb::enumerable_thread_specific<Tally> tallies(empty);
  Tally total = empty;

  const auto threads = static_cast<std::uint64_t>(current_threads());
  // A table is walked a whole batch at a time. Games played directly may each be slow.
  std::uint64_t part_size = sampler.kernel() == Kernel::direct ? 2 : Batch::kCapacity;
  std::uint32_t parts_each = 1;
  for (std::uint64_t begin = games.begin; begin < games.end;) {
    const Range wave{begin, begin + std::min(part_size * parts_each * threads, games.end - begin)};
    const auto started = Clock::now();
    in_parallel((wave.size() + part_size - 1) / part_size, [&](std::uint64_t part) {
      const std::uint64_t first = wave.begin + (part * part_size);
      sampler.tally(seed, {first, std::min(first + part_size, wave.end)}, tallies.local());
    });
    const Clock::duration wave_time = Clock::now() - started;
    const bool is_too_small = part_size < sampler.games_at_once() && wave_time < kWaveTime;
    if (is_too_small || wave_time / parts_each < kPartTime) {
      part_size *= 2;
    } else if (wave_time < kWaveTime) {
      parts_each *= 2;
    }
    begin = wave.end;
    total = empty;
    for (const Tally& tally : tallies) total += tally;
    if (observe) observe(total);
  }
  return total;
}

}  // namespace alea::sim
