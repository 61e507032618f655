// A launcher kills every rank once one has ended. So after a signal the others wait for rank 0 to
// save its checkpoint, however long that takes.
#pragma once

#include <mpi.h>

#include <functional>

namespace amil::mpi {

class joint_ending {
 public:
  // Every rank makes one, and it lasts until MPI_Finalize.
  joint_ending() { MPI_Comm_dup(MPI_COMM_WORLD, &world_); }

  // For the thread that answers signals, while another may be inside MPI. Rank 0 runs `save`.
  void operator()(const std::function<void()>& save) const;

 private:
  MPI_Comm world_ = MPI_COMM_NULL;
};

}  // namespace amil::mpi
