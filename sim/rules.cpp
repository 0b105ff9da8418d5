#include "alea/sim/rules.hpp"

#include <fmt/format.h>

#include "alea/model/words.hpp"

namespace alea::sim {

void refuse_endless_game() {
  throw NeverEnds(
      fmt::format("a game had not ended after {} steps; set a limit in the rules or "
                  "change the strategy",
                  with_commas(kLongestGame)));
}

}  // namespace alea::sim
