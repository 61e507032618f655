// The usual shape of an MPI program: what main declares is destroyed after MPI_Finalize.
#include <amil/mpi_communicator.hpp>

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  const amil::mpi_communicator ranks(MPI_COMM_WORLD);
  return MPI_Finalize();
}
