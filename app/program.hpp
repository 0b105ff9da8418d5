#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace alea::app {

enum ExitStatus : std::uint8_t { kDone = 0, kDisagree = 1, kBadInput = 2, kFailed = 3 };

// The whole program. `progress` says that standard error is a terminal.
ExitStatus run_program(const std::vector<std::string>& arguments, std::ostream& out,
                       std::ostream& errors, bool progress = false);

}  // namespace alea::app
