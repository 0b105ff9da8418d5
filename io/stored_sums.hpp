// One variable's sums, as results and checkpoints store them.
#pragma once

#include "core/digest.hpp"
#include "core/tally.hpp"
#include "io/field.hpp"

namespace alea {

// A table of texts and lists. Sums can pass 2^53, where many JSON readers lose digits.
Value stored_sums(const std::string& name, const Sums& sums);
Sums read_sums(const Field& variable);

void add_to_checksum(const Sums& sums, Digest& digest);

// Whether so many games could have given these sums.
bool is_sound(const Sums& sums, std::uint64_t games);

// Whether the two keep the same things, and so can be added.
bool have_one_shape(const Sums& a, const Sums& b);

}  // namespace alea
