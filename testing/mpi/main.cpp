// Sends each argument to every rank and back in chunks of four bytes. Rank r adds r dots to it, so
// that the replies differ in length, and rank 0 prints them.

#include <iostream>

#include "cli/mpi/mpi_cluster.hpp"

int main(int argc, char** argv) {
  alea::MpiCluster cluster(4);
  for (const std::string& word : alea::Names(argv + 1, argv + argc)) {
    const std::string heard = cluster.broadcast(cluster.rank() == 0 ? word : "");
    for (const std::string& reply : cluster.gather(heard + std::string(cluster.rank(), '.')))
      std::cout << reply << '\n';
  }
}
