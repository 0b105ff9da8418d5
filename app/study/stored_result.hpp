#pragma once

#include <string>

#include "alea/model/value.hpp"

namespace alea::app {

// The version of the JSON result's layout.
inline constexpr int kResultFormat = 1;

// The config that repeats a stored result. Refuses one from a newer format or another dice stream.
Value config_in_result(const std::string& json, const std::string& source);

}  // namespace alea::app
