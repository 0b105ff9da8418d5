// alea-mpi: alea as one rank of an MPI job. Under mpirun, alea replaces itself with this program,
// so that it need not load MPI at any other time.

#include <iostream>

#include "cli/mpi/mpi_cluster.hpp"
#include "cli/rank.hpp"

int main(int argc, char** argv) {
  alea::Environment environment = alea::set_up_process();
  alea::MpiCluster cluster;
  environment.cluster = &cluster;
  environment.shows_progress = false;
  return alea::run_rank({argv + 1, argv + argc}, std::cout, std::cerr, environment);
}
