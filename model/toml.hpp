#pragma once

#include <string>
#include <string_view>

#include "alea/model/value.hpp"

namespace alea {

// The table that a TOML text holds. `source` names the text in errors.
Value parse_toml(std::string_view text, const std::string& source);

// A value typed on the command line: TOML if it reads as that, otherwise bare text or a list of
// bare texts, since the shell takes quotes away.
Value parse_typed_value(std::string_view text, const Place& place);

}  // namespace alea
