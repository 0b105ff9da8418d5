// Numbers, rounded for people to read.
#pragma once

#include <string>

namespace alea {

// "244 M", "1.20 k"
std::string rounded_count(double count);

// To two digits: "3.2", "41 M"
std::string rough_count(double count);
// "0.41 s", "12 min", "3.5 days"
std::string rounded_duration(double seconds);

// The decimals that an interval of this half-width supports: down to its first digit, or its second
// when the first is a 1 or a 2.
int supported_decimals(double half_width);

// Rounds to tens, hundreds and so on when `decimals` is below zero.
std::string with_decimals(double value, int decimals);

// "1e-29" for 3e-30: a bound that is short to read.
std::string power_of_ten_above(double number);

}  // namespace alea
