#include <unistd.h>

#include <filesystem>
#include <iostream>

#include "cli/launcher.hpp"
#include "cli/program.hpp"

namespace {

int exec_mpi_program(char** arguments) {
  std::error_code ignored;
  const auto program =
      std::filesystem::canonical("/proc/self/exe", ignored).parent_path() / "alea-mpi";
  execvp(program.c_str(), arguments);
  std::cerr
      << "alea: error: there is no alea-mpi beside this alea, so every rank would play the "
         "same games; install that package, or build with MPI, or use --shard with ALEA_MPI=off\n";
  return alea::kFailed;
}

}  // namespace

int main(int argc, char** argv) {
  if (alea::is_one_of_several_ranks()) return exec_mpi_program(argv);
  return alea::run_program({argv + 1, argv + argc}, std::cout, std::cerr, alea::set_up_process());
}
