// Progress: a bar on a terminal, and about ten plain lines in a log.
#pragma once

#include "adapters/cli/process/logger.hpp"
#include "ops/runtime/stopwatch.hpp"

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

// The stages of an answer. A log hears only of those that take a while.
class stage_progress {
 public:
  explicit stage_progress(const logger& log) : log_(log) {}

  void show(std::string_view stage, double share);

 private:
  const logger& log_;
  std::string stage_;
  ops::stopwatch clock_;
  double shown_at_ = 0;
};

}  // namespace amil::cli
