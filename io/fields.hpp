#pragma once

#include <string>

#include "core/value.hpp"

namespace alea {

// The fields in "dice=[4,4] rolls_left=1", as a table.
Value parse_fields(const std::string& text, const Place& place);

}  // namespace alea
