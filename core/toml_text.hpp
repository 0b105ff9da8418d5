// What is done to a file's text before toml++ reads it.
#pragma once

#include <string>
#include <string_view>

namespace alea {

// Refuses text that would take the parser too deep, or too much memory.
void refuse_oversized_toml(std::string_view text, const std::string& source);

// The key whose value this line, from 1, goes on with; empty if it starts a setting of its own.
std::string key_continued_on(std::string_view text, int line);

// Mends what TOML forbids but has only one meaning: 10M, 1,000,000, True, no-break spaces, and the
// fence around a block copied from Markdown. Every line stays where it was.
std::string mended_toml(std::string_view text);

}  // namespace alea
