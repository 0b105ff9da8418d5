// Comparisons and sweeps ask for the same equilibrium repeatedly, so a job keeps the last one.
#pragma once

#include <fmt/format.h>

#include <memory>
#include <mutex>
#include <string>

#include "core/context.hpp"
#include "games/custom/custom.hpp"

namespace alea::exact {

// `settings` is whatever else `solve` depends on.
template <class Solved>
std::shared_ptr<const Solved> last_solved(const CustomGame& game, const std::string& settings,
                                          const auto& solve) {
  struct Kept {
    std::string key;
    std::mutex mutex;
    std::shared_ptr<const Solved> solved;
  };
  struct Cache {
    std::mutex mutex;
    std::shared_ptr<Kept> last;
  };
  const auto cache = Context::shared<Cache>();
  auto& [mutex, last] = *cache;

  const std::string key = fmt::format("{} {} {} {}", game.scores.seats(), settings,
                                      to_string(game.rules), game.definition->identity);
  std::unique_lock lock(mutex);
  if (!last || last->key != key) (last = std::make_shared<Kept>())->key = key;
  const std::shared_ptr<Kept> kept = last;
  lock.unlock();

  const std::scoped_lock solving(kept->mutex);
  if (!kept->solved) kept->solved = solve();
  return kept->solved;
}

}  // namespace alea::exact
