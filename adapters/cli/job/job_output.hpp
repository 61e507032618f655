// The files that `embed` and `apply` write: checked before any work, and written at the end.
#pragma once

#include "adapters/cli/job/job_input.hpp"
#include "ops/runtime/stopwatch.hpp"

#include <filesystem>
#include <vector>

namespace amil::cli {

using path_list = std::vector<std::filesystem::path>;

// Throws if two of the paths name one file.
void check_distinct(const path_list& outputs);

class job_output {
 public:
  flag_group flags();

  // Throws if the embedding, the report or one of `more` cannot be written, is one of `inputs`, or
  // is named twice. Empty paths are skipped.
  void check(path_list inputs, path_list more, const context& here) const;
  // What can be checked only once the ids are known, and still before training.
  void check_ids(const job_input& input, const context& here) const;

  // Whether the embedding's format repeats the input's data.
  bool carries_data() const;

  void write(const job_input& input, const outcome& result, const context& here) const;

 private:
  std::filesystem::path embedding_;
  std::filesystem::path report_;
  ops::stopwatch since_start_;
};

}  // namespace amil::cli
