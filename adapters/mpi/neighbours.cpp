#include "adapters/mpi/neighbours.hpp"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace amil::mpi {
namespace {

// Open MPI 4 expects single-threaded ranks: unless told otherwise it pins each of one or two ranks
// to one core, and leaves the rest of the machine idle. A binding that the user chose is kept.
bool pinned_by_default() {
  const auto set = [](const char* variable) { return std::getenv(variable) != nullptr; };
  return set("OMPI_MCA_orte_bound_at_launch") && !set("OMPI_MCA_hwloc_base_binding_policy") &&
         !set("OMPI_MCA_rmaps_base_mapping_policy") && !set("OMPI_MCA_hwloc_base_cpu_list") &&
         !set("OMPI_MCA_hwloc_base_cpu_set") && !set("OMPI_MCA_orte_rankfile");
}

cpu_set_t cores_of(pid_t process) {
  cpu_set_t cores{};
  sched_getaffinity(process, sizeof cores, &cores);
  return cores;
}

}  // namespace

cli::placement place_among_neighbours() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int ranks = 0;
  MPI_Comm_size(machine, &ranks);

  cpu_set_t mine = cores_of(0);
  const cpu_set_t launcher = cores_of(getppid());
  if (pinned_by_default() && CPU_COUNT(&mine) * ranks < CPU_COUNT(&launcher)) {
    sched_setaffinity(0, sizeof launcher, &launcher);
    mine = cores_of(0);
  }

  std::vector<cpu_set_t> all(ranks);
  MPI_Allgather(&mine, sizeof mine, MPI_BYTE, all.data(), sizeof mine, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  const auto overlapping = std::ranges::count_if(all, [&](cpu_set_t theirs) {
    CPU_AND(&theirs, &theirs, &mine);
    return CPU_COUNT(&theirs) > 0;
  });

  cli::placement place;
  place.ranks_on_machine = ranks;
  place.ranks_on_my_cores = overlapping > 0 ? overlapping : ranks;
  return place;
}

}  // namespace amil::mpi
