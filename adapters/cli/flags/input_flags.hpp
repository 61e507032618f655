// The flags that name a graph's files and say how to read them.
#pragma once

#include "adapters/cli/command.hpp"
#include "adapters/files/dataset.hpp"

#include <array>

namespace amil::cli {

class input_flags {
 public:
  flag_group flags();

  // Throws unless exactly one of --edges and --graph was given.
  files::dataset_request request() const;
  // For a command that can do without a graph.
  bool names_a_graph() const { return !request_.edge_files().empty() || !request_.graph.empty(); }
  const files::dataset_request& given() const { return request_; }

 private:
  files::dataset_request request_;
  std::array<std::filesystem::path, 2> sides_;  // The sources' and the targets' attributes.
};

}  // namespace amil::cli
