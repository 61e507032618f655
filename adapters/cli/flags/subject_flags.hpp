// The flags by which every answer gets its subject: a graph's files, which it embeds by itself or
// with a saved --model, or a finished --embedding, or both.
#pragma once

#include <amil/subject.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "adapters/cli/command.hpp"
#include "adapters/cli/flags/input_flags.hpp"
#include "adapters/cli/flags/model_flags.hpp"
#include "adapters/cli/job/embedded_graph.hpp"

namespace amil::cli {

class subject_flags {
 public:
  // A command's own groups, then those of the subject.
  std::vector<flag_group> after(std::vector<flag_group> own);
  // For a command whose output names other vertices.
  flag show_column_flag();

  // Throws unless the flags name a subject. A command may adjust it before `embedded_graph` reads.
  subject_request request(const context& here) const;

 private:
  subject_request request_;
  input_flags input_;
  model_flags model_;
};

}  // namespace amil::cli
