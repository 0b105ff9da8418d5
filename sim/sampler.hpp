#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/tally.hpp"
#include "sim/kernel.hpp"

namespace alea::sim {

// The games with the indices begin..end-1.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

// Plays any game of any seed, on any number of threads at once.
class Sampler {
 public:
  explicit Sampler(std::vector<Variable> variables) : variables_(std::move(variables)) {}
  virtual ~Sampler() = default;

  const std::vector<Variable>& variables() const { return variables_; }
  virtual Kernel kernel() const = 0;

  // Leaves each game's values in the batch, which must have room for them all.
  virtual void play(std::uint64_t seed, Range games, Batch& batch) const = 0;

  // Adds the games to the tally, and pairs each odd one with the game before it.
  virtual void tally(std::uint64_t seed, Range games, Tally& tally) const;

  std::string remark;  // why it is slow, where the user can do something about that

 private:
  std::vector<Variable> variables_;
};

// Calls `each` with consecutive parts of the range that fit a batch.
template <class Each>
void in_batches(Range games, Each each) {
  for (std::uint64_t first = games.begin; first < games.end; first += Batch::kCapacity) {
    each(Range{first, std::min<std::uint64_t>(first + Batch::kCapacity, games.end)});
  }
}

}  // namespace alea::sim
