#include <unistd.h>

#include <iostream>

#include "alea/app/program.hpp"

int main(int argc, char** argv) {
  return alea::app::run_program({argv + 1, argv + argc}, std::cout, std::cerr,
                                isatty(STDERR_FILENO) == 1);
}
