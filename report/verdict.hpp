#pragma once

#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// The verdict in words: what failed, or else how much "agree" is worth.
Blocks verdict_text(const Report& report, const validate::Verdict& verdict);

// The smallest errors that one study's tests could have caught.
std::string sensitivity_text(const Result& result);

}  // namespace alea::app
