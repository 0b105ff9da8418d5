#pragma once

#include <string>

#include "alea/model/value.hpp"

namespace alea::app {

// The fields in "dice=[4,4] rolls_left=1", as a table.
Value parse_fields(const std::string& text, const Place& place);

}  // namespace alea::app
