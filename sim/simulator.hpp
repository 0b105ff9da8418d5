// A game's rules with its strategies seated, behind an interface that names no game.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "sim/direct.hpp"
#include "sim/tabulate.hpp"
#include "sim/trace.hpp"

namespace alea::sim {

// The result of replaying some games through an implementation that shares less with the solver.
struct Replays {
  std::uint64_t games;
  std::optional<std::string> difference;  // the first
};

class Simulator {
 public:
  virtual ~Simulator() = default;

  // A sampler suited to a run of about this many games.
  virtual std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t games) const = 0;

  virtual Trace trace(std::uint64_t seed, std::uint64_t game,
                      const std::optional<GivenFaces>& given) const = 0;

  // Replays the first few of these games. Nothing for a game with no second implementation.
  virtual std::optional<Replays> replay(std::uint64_t /*seed*/, std::uint64_t /*games*/) const {
    return std::nullopt;
  }
};

// Plays by walking the table with one of the available kernels other than `direct`. `whole` plays
// the same games without the table, and takes over those that it leaves out.
std::unique_ptr<Sampler> table_sampler(Table table, Kernel kernel, std::unique_ptr<Sampler> whole);

// An entry costs about as much to make as a short game does to play directly, so `auto` makes no
// table much larger than the run.
inline std::size_t most_entries(Kernel kernel, std::uint64_t games) {
  constexpr std::uint64_t kSmallTable = 1U << 16U;
  constexpr std::uint64_t kLargestTable = 1U << 23U;
  if (kernel != Kernel::automatic) return kLargestTable;
  return std::clamp(2 * games, kSmallTable, kLargestTable);
}

// A game that fits no table is played directly, whatever the kernel.
template <Rules R>
class SimulatorOf final : public Simulator {
 public:
  SimulatorOf(R rules, std::vector<Variable> variables)
      : rules_(std::move(rules)), variables_(std::move(variables)) {}

  std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t games) const override {
    auto direct = std::make_unique<DirectSampler<R>>(rules_, variables_);
    if constexpr (!requires { R::kFitsNoTable; }) {
      if (auto table = kernel == Kernel::direct ? std::nullopt
                                                : tabulate(rules_, most_entries(kernel, games)))
        return table_sampler(std::move(*table), kernel, std::move(direct));
    }
    return direct;
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    return trace_game(rules_, variables_.size(), seed, game, given);
  }

 private:
  R rules_;
  std::vector<Variable> variables_;
};

template <Rules R>
std::unique_ptr<Simulator> make_simulator(R rules, const Measures& measures) {
  return std::make_unique<SimulatorOf<R>>(std::move(rules), measures.variables);
}

}  // namespace alea::sim
