// roll() and chance() for a strategy that mixes its moves.
#pragma once

#include <exception>
#include <span>
#include <vector>

#include "core/policy.hpp"
#include "script/source.hpp"
#include "script/vm/program.hpp"

namespace alea::lua {

// The draws of one call. If the call is made again, by another tier, it gets the same ones.
class Draws {
 public:
  explicit Draws(Rng& rng) : rng_(rng) {}

  int roll(int sides) {
    return next([&] { return rng_.roll_for_script(sides); });
  }
  int pick(const Weights& weights) {
    return next([&] { return rng_.pick_for_script(weights); });
  }

  Draws* rewound() {
    used_ = 0;
    return this;
  }
  bool any() const { return !made_.empty(); }

  std::exception_ptr thrown;  // by the generator, within the sandbox

 private:
  int next(const auto& draw) {
    if (used_ == made_.size()) made_.push_back(draw());
    return made_[used_++];
  }

  Rng& rng_;
  std::vector<int> made_;
  std::size_t used_ = 0;
};

// The body of a function that a strategy may call in the sandbox. `push` gives its one result, and
// may throw.
int call_for_a_strategy(lua_State* lua, void (*push)(lua_State*, Draws&));

// Those that the script calls. In the sandbox they find their Draws as HostState::host, and on the
// machine as Machine::draws.
std::vector<HostFunction> mixing_functions(const Source& source);
std::span<const vm::Native> mixing_natives();

}  // namespace alea::lua
