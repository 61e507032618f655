// The cores and memory that this job may use, which on a cluster is rarely the whole machine.
#pragma once

#include "adapters/cli/command.hpp"
#include "ops/runtime/limits.hpp"

#include <cstdint>
#include <string>

namespace amil::cli {

using ops::cgroup_limits;
using ops::read_cgroup_limits;

// This process's share of the least of: its CPU affinity, the cgroup's quota, Slurm's allocation.
unsigned default_threads(const placement& place, const cgroup_limits& cgroup);

struct memory_limit {
  std::uint64_t bytes = 0;
  std::string source;  // "the machine", "the job's cgroup", "Slurm's allocation"
};

// What all of the job's processes on this machine may use together.
memory_limit machine_memory(const cgroup_limits& cgroup);

std::uint64_t peak_resident_bytes();

}  // namespace amil::cli
