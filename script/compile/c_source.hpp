// Translates a program to C. The C has none of the script's text: its strings, floats and data are
// constants that the machine holds, and only its integers are written out.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "script/vm/program.hpp"

namespace alea::compile {

// The C defines these two arrays: an entry for each of the program's codes, which is null for one
// that stays with the interpreter, and a copy of the feedback.
inline constexpr const char* kEntriesSymbol = "alea_entries";
inline constexpr const char* kFeedbackSymbol = "alea_feedback";

// Where the code tells the machine its line. Doing so everywhere is slower, and is for a profile.
enum class Lines : std::uint8_t { few, all };

// With feedback, the C has only the branches and types that it records, and gives up on others.
// With none, it has them all.
std::string c_source(const vm::Program& program, std::span<const std::uint32_t> feedback,
                     Lines lines);

}  // namespace alea::compile
