#include "sim/rules.hpp"

#include <fmt/format.h>

#include "core/context.hpp"
#include "core/words.hpp"

namespace alea::sim {

void refuse_endless_game() {
  throw NeverEnds(
      fmt::format("a game had not ended after {} steps; set a limit in the rules or "
                  "change the strategy",
                  with_commas(kLongestGame)));
}

void check_long_game(std::int64_t steps) {
  if (steps >= kLongestGame) refuse_endless_game();
  throw_if_stopped();
}

}  // namespace alea::sim
