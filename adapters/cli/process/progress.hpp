// Training's progress: a bar on a terminal, and about ten plain lines in a log.
#pragma once

#include "adapters/cli/process/logger.hpp"

#include <amil/options.hpp>

namespace amil::cli {

class progress {
 public:
  explicit progress(const logger& log) : log_(log) {}

  void show(const epoch& done);

 private:
  const logger& log_;
  std::uint64_t epochs_ = 0;  // Of this run, which may have resumed another.
  double seconds_ = 0;
  double shown_at_ = 0;
};

}  // namespace amil::cli
