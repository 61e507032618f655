// What the host calls the vertices of a graph, and their types.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ops/graph/graph.hpp"

namespace amil::input {

struct vertex_names {
  std::uint32_t type_of(std::size_t row) const { return types.empty() ? 0 : types[row]; }

  std::vector<std::string> type_names;  // Empty for a graph without types.
  ops::buffer<std::uint32_t> types;     // Of this rank's vertices, as positions in `type_names`.
};

}  // namespace amil::input

// The C interface's handle.
struct amil_graph : amil::ops::graph {
  // What a model recognises a vertex by in another graph: a hash of its type and id or, in a graph
  // without ids, its number.
  std::uint64_t key_of(std::size_t row) const { return vertices.first() + row; }

  amil::input::vertex_names names{};
};
