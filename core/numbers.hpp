// Numbers as people type them: 1e8, 100_000_000, 100M, 100,000,000.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace alea {

// A finite number. A comma is accepted only between groups of three digits.
std::optional<double> parse_real(std::string_view text);

// Whether it is like 10.000, which is ten in some countries and ten thousand in others.
bool point_may_group_thousands(std::string_view text);

// A whole number, with no digit lost. 10.0 is one, and 10.000 is ambiguous.
std::optional<std::int64_t> parse_whole(std::string_view text);

// `real` if it is whole and small enough that a double holds it exactly.
std::optional<std::int64_t> to_whole(double real);

}  // namespace alea
