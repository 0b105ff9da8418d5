#include "alea/model/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alea {

void refuse_mutual_response(const Setup& setup, const std::string& instead) {
  if (std::ranges::count(setup.players, "best_response", &Strategy::kind) < 2) return;
  throw InputError(setup.players[0].place,
                   fmt::format("'best_response' needs another strategy to respond to; name one for "
                               "the other seat, or use '{}' for both",
                               instead));
}

}  // namespace alea
