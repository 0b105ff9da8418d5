// Each kind of input, taken as far as it goes without solving or playing. Whatever the bytes, these
// return or throw InputError.
#pragma once

#include <string>

namespace alea::testing {

void read_config(const std::string& bytes);
void read_board(const std::string& bytes);
// It also counts the roll if that is quick, and rolls it once.
void read_notation(const std::string& bytes);
void read_result(const std::string& bytes);

// As it is, and with its checksum put right, so that damage gets past that too.
void read_checkpoint(const std::string& bytes);

}  // namespace alea::testing
