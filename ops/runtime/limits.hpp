// The limits that a container or a scheduler sets, which neither TBB nor the C library heeds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace amil::ops {

// The tightest limits on this process's control group and its ancestors, in cgroup v1 or v2.
struct cgroup_limits {
  std::optional<double> cores;
  std::optional<std::uint64_t> bytes;
};

// `root` is where /proc and /sys are found.
cgroup_limits read_cgroup_limits(const std::filesystem::path& root = "/");

// Whether `ulimit -v` or `ulimit -d` is in force.
bool address_space_is_limited();
// Whether they leave room for so many more bytes.
bool has_address_space(std::size_t bytes);

}  // namespace amil::ops
