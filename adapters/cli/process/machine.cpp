#include "adapters/cli/process/machine.hpp"

#include <oneapi/tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <vector>

namespace amil::cli {
namespace {

// The folders of this process's groups, and of all their ancestors. Inside a container the mount
// shows only the end of the path, so that some of them do not exist, and the top one counts.
std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string hierarchy;
  std::string controllers;
  std::string group;
  while (std::getline(memberships, hierarchy, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    auto folder = root / "sys/fs/cgroup" / controllers;
    folders.push_back(folder);
    for (const auto& part : std::filesystem::path(group).relative_path()) {
      folders.push_back(folder /= part);
    }
  }
  return folders;
}

// "max" and "-1", which mean no limit, give nothing.
std::optional<double> next_limit(std::istream&& text) {
  double value = 0;
  return text >> value && value > 0 ? std::optional(value) : std::nullopt;
}

std::optional<double> cpu_quota(const std::filesystem::path& folder) {
  std::ifstream both(folder / "cpu.max");
  double quota = 0;
  double period = 0;
  if (!(both >> quota >> period)) {
    quota = next_limit(std::ifstream(folder / "cpu.cfs_quota_us")).value_or(0);
    period = next_limit(std::ifstream(folder / "cpu.cfs_period_us")).value_or(0);
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

std::optional<double> slurm_limit(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? next_limit(std::istringstream(text)) : std::nullopt;
}

template <class Number>
void tighten(std::optional<Number>& limit, std::optional<double> other) {
  if (other && (!limit || *other < static_cast<double>(*limit))) {
    limit = static_cast<Number>(*other);
  }
}

}  // namespace

cgroup_limits read_cgroup_limits(const std::filesystem::path& root) {
  cgroup_limits limits;
  for (const auto& folder : cgroup_folders(root)) {
    tighten(limits.cores, cpu_quota(folder));
    tighten(limits.bytes, next_limit(std::ifstream(folder / "memory.max")));
    tighten(limits.bytes, next_limit(std::ifstream(folder / "memory.limit_in_bytes")));
  }
  return limits;
}

unsigned default_threads(const placement& place, const cgroup_limits& cgroup) {
  std::optional<double> on_machine = cgroup.cores;
  tighten(on_machine, slurm_limit("SLURM_CPUS_ON_NODE"));

  double cores = static_cast<double>(tbb::info::default_concurrency()) / place.ranks_on_my_cores;
  if (on_machine) cores = std::min(cores, std::ceil(*on_machine) / place.ranks_on_machine);
  cores = std::min(cores, slurm_limit("SLURM_CPUS_PER_TASK").value_or(cores));
  return std::max(1U, static_cast<unsigned>(cores));
}

memory_limit machine_memory(const cgroup_limits& cgroup) {
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (cgroup.bytes && *cgroup.bytes < installed) return {*cgroup.bytes, "the job's cgroup"};
  return {installed, "the machine"};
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
