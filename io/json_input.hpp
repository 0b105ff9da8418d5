#pragma once

#include "alea/model/value.hpp"
#include "alea/model/words.hpp"

namespace alea::app {

// The metrics and tests of a result. They are most of its size, and follow from its tallies.
enum class Figures : std::uint8_t { skipped, kept };

// JSON as a Value whose parts have no places.
Value parse_json(std::string_view text, const std::string& source, Figures figures);

}  // namespace alea::app
