#include "adapters/mpi/neighbours.hpp"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>
#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace amil::mpi {
namespace {

std::string mapping_policy() {
  const char* policy = std::getenv("OMPI_MCA_rmaps_base_mapping_policy");
  return boost::to_lower_copy(std::string(policy != nullptr ? policy : ""));
}

// Open MPI 4 expects single-threaded ranks: it pins each of one or two ranks to one core, even
// under
// --map-by socket, and leaves the rest of the machine idle. A binding that the user chose is kept.
bool pinned_by_default() {
  const auto set = [](const char* variable) { return std::getenv(variable) != nullptr; };
  const auto maps_by = [](const char* word) { return boost::contains(mapping_policy(), word); };
  return set("OMPI_MCA_orte_bound_at_launch") && !set("OMPI_MCA_hwloc_base_binding_policy") &&
         !set("OMPI_MCA_hwloc_base_cpu_list") && !set("OMPI_MCA_hwloc_base_cpu_set") &&
         !set("OMPI_MCA_orte_rankfile") && !maps_by("pe=") && !maps_by("core") &&
         !maps_by("hwthread") && !maps_by("cache");
}

// Equal for the cores of one socket or NUMA node, if ranks are mapped to those, or else for all.
std::string domain_of(int core) {
  const std::filesystem::path folder = "/sys/devices/system/cpu/cpu" + std::to_string(core);
  std::string domain;
  if (boost::contains(mapping_policy(), "socket")) {
    std::ifstream(folder / "topology/physical_package_id") >> domain;
  } else if (boost::contains(mapping_policy(), "numa")) {
    std::error_code unknown;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unknown)) {
      if (entry.path().filename().string().starts_with("node")) domain = entry.path().filename();
    }
  }
  return domain;
}

cpu_set_t in_own_domain(cpu_set_t cores) {
  const std::string own = domain_of(sched_getcpu());
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &cores) && domain_of(core) != own) CPU_CLR(core, &cores);
  }
  return cores;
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
    const cpu_set_t wider = in_own_domain(launcher);
    sched_setaffinity(0, sizeof wider, &wider);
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
