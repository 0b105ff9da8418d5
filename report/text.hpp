// Text laid out for a terminal.
#pragma once

#include <string>

#include "core/measures.hpp"
#include "core/number_text.hpp"
#include "report/blocks.hpp"

namespace alea {

// The blocks as terminal text: sanitised, wrapped and aligned.
std::string plain_text(const Blocks& blocks);

}  // namespace alea
