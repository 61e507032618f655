// The cores and memory that this job may use, which on a cluster is rarely the whole machine.
#pragma once

#include "adapters/cli/command.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace amil::cli {

// The tightest limits on this process's control group and its ancestors, in cgroup v1 or v2.
struct cgroup_limits {
  std::optional<double> cores;
  std::optional<std::uint64_t> bytes;
};

// `root` is where /proc and /sys are found.
cgroup_limits read_cgroup_limits(const std::filesystem::path& root = "/");

// This process's share of the least of: its CPU affinity, the cgroup's quota, Slurm's allocation.
unsigned default_threads(const placement& place, const cgroup_limits& cgroup);

struct memory_limit {
  std::uint64_t bytes = 0;
  std::string source;  // "the machine", "the job's cgroup"
};

// What all of the job's processes on this machine may use together.
memory_limit machine_memory(const cgroup_limits& cgroup);

std::uint64_t peak_resident_bytes();

}  // namespace amil::cli
