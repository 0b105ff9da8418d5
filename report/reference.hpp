// Documentation generated from the games' declarations.
#pragma once

#include <string>

#include "engine/result/result.hpp"

namespace alea {

// What `list` shows: the games, or the details of the first one named.
Result listing(const Names& games);

// Every config key and game, in Markdown.
std::string reference_page();

}  // namespace alea
