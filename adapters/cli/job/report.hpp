// --report: one JSON object on a finished run. docs/command.md lists its keys.
#pragma once

#include "adapters/cli/job/job_input.hpp"

#include <amil/amil.hpp>

#include <filesystem>

namespace amil::cli {

struct finished_run {
  const job_input& input;
  const outcome& result;
  double write_seconds = 0;
  double total_seconds = 0;
};

// Every rank calls it, and rank 0 writes the file.
void write_report(const std::filesystem::path& path, const finished_run& run, const context& here);

}  // namespace amil::cli
