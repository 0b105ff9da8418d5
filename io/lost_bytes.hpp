// The first release stored U+FFFD in place of any bytes that are not UTF-8, such as the accented
// letters of a Lua file saved as Latin-1.
#pragma once

#include "core/words.hpp"
#include "engine/study/study.hpp"

namespace alea {

void note_lost_bytes(const Study& stored, const std::string& source);

// Replaces each stored text with the given one, if that release would have stored them alike.
void restore_lost_bytes(Study& stored, const Study& given);
void restore_lost_bytes(Names& stored, const Names& given);

}  // namespace alea
