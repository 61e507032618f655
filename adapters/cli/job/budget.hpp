// Whether a job can fit, and how long it may take, before it starts.
#pragma once

#include "adapters/cli/command.hpp"
#include "adapters/cli/process/machine.hpp"

#include <amil/options.hpp>

namespace amil::cli {

struct forecast {
  std::uint64_t bytes = 0;  // The peak of one process.
  double seconds = 0;       // An order of magnitude.
  bool all_pairs = false;
  memory_limit limit;
};

class budget {
 public:
  flag limit_flag();

  // `held_bytes` is what this process keeps beside the library: ids and attributes.
  forecast estimate(amil_job_size job, std::uint64_t held_bytes, const options& settings,
                    const context& here) const;

 private:
  std::optional<std::uint64_t> given_bytes_;
};

// Nothing if the job fits in `tolerance` times its limit.
std::optional<failure> memory_refusal(const forecast& expected, const placement& place,
                                      double tolerance = 1);
void warn_if_slow(const forecast& expected, const logger& log);

}  // namespace amil::cli
