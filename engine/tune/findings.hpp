// What is said about the best point of a search.
#pragma once

#include "core/explanation.hpp"
#include "engine/tune/trials.hpp"

namespace alea {

// What moving each setting alone does to `subject`. It plays up to `budget` games, on fresh dice,
// since the best point is likely to have been lucky on those of the search.
Section sensitivity_section(const SearchSpace& space, Trials& trials, const SearchPoint& best,
                            const std::string& subject, std::uint64_t budget);

// The lines to put in a config.
Section paste_section(const SearchSpace& space, const SearchPoint& best);

// What the search did, and which settings are at an end of their ranges.
Names search_notes(const SearchSpace& space, const Trials& trials, const SearchPoint& best);

}  // namespace alea
