// An embedding in GraphML is millions of <data> elements, whose tree would be larger than the file
// and built by one thread. Here each thread parses a run of nodes that stays in its cache.
#pragma once

#include <optional>
#include <vector>

#include "adapters/files/bytes/input_file.hpp"
#include "adapters/files/text_list.hpp"

namespace amil::files {

struct graphml_vectors {
  text_list ids;
  std::size_t dimensions = 0;
  std::vector<float> values;  // row after row
};

// Nothing unless the graph is flat and each node has a plain number for each dimension.
// `read_graphml` takes all other files, and explains their faults.
std::optional<graphml_vectors> read_graphml_vectors(const input_file& file);

}  // namespace amil::files
