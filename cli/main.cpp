#include <unistd.h>

#include <filesystem>
#include <iostream>

#include "alea/app/cluster/launcher.hpp"
#include "alea/app/program.hpp"

namespace {

int become_a_rank(char** arguments) {
  std::error_code ignored;
  const auto program =
      std::filesystem::canonical("/proc/self/exe", ignored).parent_path() / "alea-mpi";
  execvp(program.c_str(), arguments);
  std::cerr
      << "alea: error: there is no alea-mpi beside this alea, so every rank would play the "
         "same games; install that package, or build with MPI, or use --shard with ALEA_MPI=off\n";
  return alea::app::kFailed;
}

}  // namespace

int main(int argc, char** argv) {
  if (alea::app::is_one_of_several_ranks()) return become_a_rank(argv);
  alea::app::set_up_process();
  return alea::app::run_program({argv + 1, argv + argc}, std::cout, std::cerr,
                                {.shows_progress = isatty(STDERR_FILENO) == 1});
}
