// Numbers and users' words, made fit to show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "alea/model/words.hpp"

namespace alea::app {

// "7" for the "=7" of sum[=7].
std::string plain_index(const std::string& index);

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

// Breaks text at spaces; lines after the first start with `indent` spaces.
std::string wrapped(std::string_view text, std::size_t indent = 0);

// Rows with their columns aligned. A row of one cell spans them all, and a long last cell wraps.
std::string aligned(const std::vector<Names>& rows);

}  // namespace alea::app
