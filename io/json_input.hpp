#pragma once

#include "core/value.hpp"
#include "core/words.hpp"

namespace alea {

// Whether to parse a result's metrics and tests. They are most of its size, and can be recomputed
// from its tallies.
enum class Figures : std::uint8_t { skipped, kept };

// Parses JSON into a Value, without source positions.
Value parse_json(std::string_view text, const std::string& source, Figures figures);

}  // namespace alea
