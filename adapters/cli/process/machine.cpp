#include "adapters/cli/process/machine.hpp"

#include <oneapi/tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

namespace amil::cli {
namespace {

// Infinite where Slurm sets no limit. `--mem=0` asks for all of a node's memory.
double slurm_limit(const char* variable) {
  const char* text = std::getenv(variable);
  const double value = text != nullptr ? std::strtod(text, nullptr) : 0;
  return value > 0 ? value : HUGE_VAL;
}

// Slurm's own enforcement need not be a cgroup.
double slurm_bytes() {
  constexpr double mebibyte = 1 << 20;
  return mebibyte * std::min(slurm_limit("SLURM_MEM_PER_NODE"),
                             slurm_limit("SLURM_MEM_PER_CPU") * slurm_limit("SLURM_CPUS_ON_NODE"));
}

}  // namespace

unsigned default_threads(const placement& place, const cgroup_limits& cgroup) {
  const double on_machine =
      std::min(std::ceil(cgroup.cores.value_or(HUGE_VAL)), slurm_limit("SLURM_CPUS_ON_NODE"));
  const double on_my_cores = tbb::info::default_concurrency();
  const double cores =
      std::min({on_my_cores / place.ranks_on_my_cores, on_machine / place.ranks_on_machine,
                slurm_limit("SLURM_CPUS_PER_TASK")});
  return std::max(1U, static_cast<unsigned>(cores));
}

memory_limit machine_memory(const cgroup_limits& cgroup) {
  memory_limit limit{static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
                     "the machine"};
  if (cgroup.bytes && *cgroup.bytes < limit.bytes) limit = {*cgroup.bytes, "the job's cgroup"};
  if (slurm_bytes() < static_cast<double>(limit.bytes)) {
    limit = {static_cast<std::uint64_t>(slurm_bytes()), "Slurm's allocation"};
  }
  return limit;
}

// getrusage would report the peak of the process that started this one, where that is larger.
std::uint64_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes * 1024;
}

}  // namespace amil::cli
