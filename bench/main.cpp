#include <array>
#include <string>
#include <vector>

#include "registry.hpp"

int main(int argc, char** argv) {
  // Shuffled repetitions let a busy machine slow both sides of a ratio alike. Later flags win.
  std::array<std::string, 2> defaults = {"--benchmark_repetitions=15",
                                         "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> arguments(argv, argv + argc);
  for (std::string& flag : defaults) arguments.insert(arguments.begin() + 1, flag.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  alea::bench::register_dice();
  alea::bench::register_throughput();
  alea::bench::register_solvers();
  alea::bench::register_scripts();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
