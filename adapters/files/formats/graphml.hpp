// GraphML as a table of vertices and a table of edges. Rank 0 holds all their rows.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "adapters/files/table.hpp"

namespace amil::files {

struct graphml_datum {
  std::string name;
  std::string type;
  std::string value;
};

struct graphml_graph {
  std::shared_ptr<const table> nodes;  // the id, then the data
  std::shared_ptr<const table> edges;  // source, target, then the data
  bool directed = false;
  std::vector<bool> edges_directed{};  // each edge may differ from the graph
  std::vector<graphml_datum> data{};   // of the graph itself
};

graphml_graph read_graphml(const input_file& file);

}  // namespace amil::files
