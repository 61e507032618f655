// Gives every vertex its number. Rows of the attributes come first, in their order. Ids that only
// the edges have follow: integers in ascending order, then the others as they first appear.
#pragma once

#include <cstdint>
#include <optional>

#include "adapters/files/dataset.hpp"
#include "adapters/files/graph/edge_source.hpp"

namespace amil::files {

struct numbered_graph {
  arc_list arcs;
  std::uint64_t vertices = 0;
  vertex_ids ids;  // this rank's share
  unmatched_ids only_in_edges{};
  unmatched_ids only_in_table{};
};

// The rows of a matrix of attributes.
struct attribute_count {
  std::string file;
  std::uint64_t rows = 0;
};

// The edges hold row numbers. Without `attributes`, the largest tells how many rows there are.
numbered_graph number_by_rows(edge_source& edges, const std::optional<attribute_count>& attributes,
                              std::uint32_t base);

struct named_vertices {
  const table* rows = nullptr;  // a table keyed by id, if there is one
  text_list ids;                // of its rows on this rank
  text_list declared;           // other ids that are vertices even without an edge
};

// The edges hold ids.
numbered_graph number_by_ids(edge_source& edges, named_vertices named);

// The first id, if the ids of all ranks are consecutive numbers.
std::optional<std::uint64_t> first_of_consecutive(const ops::ranks& ranks, const text_list& ids);

}  // namespace amil::files
