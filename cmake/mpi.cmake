# MPI is linked into a program of its own, which `alea` starts only under mpirun.

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_FOUND)
  message(STATUS "MPI was not found, so alea will not run under mpirun")
  return()
endif()

add_executable(alea-mpi cli/mpi/main.cpp)
target_link_libraries(alea-mpi PRIVATE alea_cli MPI::MPI_CXX)
alea_compile_options(alea-mpi)
add_dependencies(alea alea-mpi)
