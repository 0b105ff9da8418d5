// A game's rules with its strategies seated, behind an interface that names no game.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "alea/sim/direct.hpp"
#include "alea/sim/table_engine.hpp"
#include "alea/sim/tabulate.hpp"
#include "alea/sim/trace.hpp"

namespace alea::sim {

// What came of playing some games again by a route that shares less with the solver.
struct Replays {
  std::uint64_t games;
  std::optional<std::string> difference;  // the first
};

class Simulator {
 public:
  virtual ~Simulator() = default;

  // An engine for about this many games.
  virtual std::unique_ptr<Engine> engine(Kernel kernel, std::uint64_t games) const = 0;

  virtual Trace trace(std::uint64_t seed, std::uint64_t game,
                      const std::optional<GivenFaces>& given) const = 0;

  // Of the first few of these games. Nothing for a game that has no such route.
  virtual std::optional<Replays> replay(std::uint64_t /*seed*/, std::uint64_t /*games*/) const {
    return std::nullopt;
  }
};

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

  std::unique_ptr<Engine> engine(Kernel kernel, std::uint64_t games) const override {
    if constexpr (!requires { R::kFitsNoTable; }) {
      if (auto table = kernel == Kernel::direct ? std::nullopt
                                                : tabulate(rules_, most_entries(kernel, games))) {
        if (kernel == Kernel::automatic) kernel = available_kernels().back();
        return table_engine(std::move(*table), kernel, variables_);
      }
    }
    return std::make_unique<DirectEngine<R>>(rules_, variables_);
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
