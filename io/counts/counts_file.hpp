#pragma once

#include <optional>
#include <string>

#include "engine/observed.hpp"

namespace alea {

// Reads a file of counts or a log of games, and adds each metric that it names to the scenario.
// `games` is from --games. With --metric, the headline says what a column holds.
Observed read_observed(const std::string& path, Scenario& scenario,
                       std::optional<std::uint64_t> games, bool headline_is_chosen);

}  // namespace alea
