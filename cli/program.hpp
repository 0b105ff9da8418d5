#pragma once

#include <cstdint>
#include <iosfwd>

#include "alea/app/options.hpp"

namespace alea::app {

enum ExitStatus : std::uint8_t { kDone = 0, kDisagree = 1, kBadInput = 2, kFailed = 3 };

struct Report;

// Takes the signals, and guards the standard streams. Call it first thing in main().
void set_up_process();

// What the command finds, with no output and no signals taken. Throws InputError.
Report run_for_report(const Options& options);

// The whole program.
ExitStatus run_program(const std::vector<std::string>& arguments, std::ostream& out,
                       std::ostream& errors, const Surroundings& surroundings = {});

}  // namespace alea::app
