#include "cli/launcher.hpp"

#include <cstdlib>
#include <string_view>

#include "core/numbers.hpp"

namespace alea {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

// The variables are those of Open MPI, of MPICH and its derivatives, and of srun with PMIx.
bool is_one_of_several_ranks() {
  const auto is_several = [](const char* name) {
    return parse_whole(variable(name)).value_or(0) > 1;
  };
  return variable("ALEA_MPI") != "off" &&
         (is_several("OMPI_COMM_WORLD_SIZE") || is_several("PMI_SIZE") ||
          (!variable("PMIX_RANK").empty() && is_several("SLURM_STEP_NUM_TASKS")));
}

}  // namespace alea
