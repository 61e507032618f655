#include "ops/runtime/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <string>
#include <vector>

namespace amil::ops {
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

template <class Number>
void tighten(std::optional<Number>& limit, std::optional<double> other) {
  if (other && (!limit || *other < static_cast<double>(*limit))) {
    limit = static_cast<Number>(*other);
  }
}

rlim_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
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

bool address_space_is_limited() {
  return soft_limit(RLIMIT_AS) != RLIM_INFINITY || soft_limit(RLIMIT_DATA) != RLIM_INFINITY;
}

bool has_address_space(std::size_t bytes) {
  if (!address_space_is_limited()) return true;
  std::size_t all_pages = 0;
  std::size_t data_pages = 0;
  std::size_t other = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> other >> other >> other >> other >> data_pages;
  const std::size_t page = getpagesize();
  return all_pages * page + bytes <= soft_limit(RLIMIT_AS) &&
         data_pages * page + bytes <= soft_limit(RLIMIT_DATA);
}

}  // namespace amil::ops
