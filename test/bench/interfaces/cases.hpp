// The jobs that bench_interfaces can time.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace amil::bench {

struct timed_case {
  std::string name;
  std::function<double()> seconds;  // Does the job. The caller's own set-up does not count.
};

// Each feature through the C table and through Boost.Graph, on the files that make_members wrote.
std::vector<timed_case> feature_cases(const std::filesystem::path& folder);

// `embed` on each kind of graph and property map. The graph's arrays go to `folder`, for Python.
std::vector<timed_case> container_cases(const std::filesystem::path& folder, std::size_t count);

}  // namespace amil::bench
