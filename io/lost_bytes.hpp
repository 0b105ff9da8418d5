// The first release stored U+FFFD in place of any bytes that are not UTF-8, such as the accented
// letters of a Lua file saved as Latin-1.
#pragma once

#include "alea/app/study/request.hpp"
#include "alea/model/words.hpp"

namespace alea::app {

void note_lost_bytes(const Request& stored, const std::string& source);

// A stored text takes the given one's bytes, if it is what that release would have made of them.
void restore_lost_bytes(Request& stored, const Request& given);
void restore_lost_bytes(Names& stored, const Names& given);

}  // namespace alea::app
