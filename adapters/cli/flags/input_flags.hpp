// The flags that name a graph's files and say how to read them.
#pragma once

#include "adapters/cli/command.hpp"
#include "adapters/files/dataset.hpp"

namespace amil::cli {

class input_flags {
 public:
  flag_group flags();

  // Throws unless exactly one of --edges and --graph was given.
  files::dataset_request request() const;

 private:
  files::dataset_request request_;
};

}  // namespace amil::cli
