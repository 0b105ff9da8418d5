// alea-mpi: alea as one rank of an MPI job. Under mpirun, alea replaces itself with this program,
// so that it need not load MPI at any other time.

#include <iostream>

#include "alea/app/cluster/rank.hpp"
#include "alea/app/mpi/mpi_cluster.hpp"

int main(int argc, char** argv) {
  alea::app::set_up_process();
  alea::app::MpiCluster cluster;
  return alea::app::run_rank({argv + 1, argv + argc}, std::cout, std::cerr, {.cluster = &cluster});
}
