#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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

  // Plays any number of games, and passes their batches to `use` in order.
  using BatchUser = std::function<void(Range games, Batch& batch)>;
  virtual void play_all(std::uint64_t seed, Range games, const BatchUser& use) const;
  // It is faster when given at least so many games at a time.
  virtual std::size_t games_at_once() const { return 1; }

  // Adds the games to the tally, and pairs each odd one with the game before it.
  virtual void tally(std::uint64_t seed, Range games, Tally& tally) const;

  // If a game's ending gives all its values, changes every ending once and for all, and returns
  // true. Nothing is changed if `change` throws.
  virtual bool change_endings(const std::function<void(Batch&)>& /*change*/) { return false; }

  std::string remark;  // why it is slow, where the user can do something about that

 private:
  std::vector<Variable> variables_;
};

// Plays as `played` does, and lets `amend` change each batch before it is used.
using Amendment = std::function<void(std::uint64_t seed, Range games, Batch& batch)>;
std::unique_ptr<Sampler> amended(std::unique_ptr<Sampler> played, Amendment amend);

// Plays one of the batch's games again with another sampler, whose values it then has.
void replay_lane(const Sampler& other, std::uint64_t seed, Range games, std::size_t lane,
                 Batch& batch);

// Calls `each` with consecutive parts of the range that have at most `size` games.
template <class Each>
void in_parts(Range games, std::size_t size, Each each) {
  for (std::uint64_t first = games.begin; first < games.end; first += size)
    each(Range{first, std::min<std::uint64_t>(first + size, games.end)});
}

template <class Each>
void in_batches(Range games, Each each) {
  in_parts(games, Batch::kCapacity, each);
}

}  // namespace alea::sim
