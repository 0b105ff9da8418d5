// Reads figures out of what `explain` says.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "core/explanation.hpp"
#include "core/words.hpp"

namespace alea::testing {

// The table of options that `explain --at` gives.
Section options_at(const std::string& game, const Names& settings, const std::string& at);

// The first section whose title has these words.
Section section_on(const std::string& words, const Explanation& sections);

// Each row's cells, with " | " between them.
Names lines_of(const Section& section);

std::size_t column_of(const Section& section, const std::string& name);
Cell cell_of(const Section& section, const std::string& option, const std::string& column);
double number_of(const Section& section, const std::string& option, const std::string& column);
double top_of(const Section& section, const std::string& column);

// The mean of a column over the options as the strategy plays them, in chances that print in full.
double as_played(const Section& section, const std::string& column);

// The table of a seat's mistakes, and the sum of what they cost.
Section losses_of(const std::string& game, const Names& settings, int seat = 0);
double whole_cost(const Section& losses);

// The mean over a first roll of two dice with three sides.
double over_first_rolls(const std::function<double(int, int)>& value);

}  // namespace alea::testing
