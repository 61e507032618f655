// Tables whose rows are no edges between the two columns that were taken for the ends. Each
// function throws if the first rows show that, and names what would mend it.
#pragma once

#include "adapters/files/layouts/edge_names.hpp"

namespace amil::files {

// A block of numbers, a table of vertices, or Cytoscape's edge table.
void refuse_implausible_ends(const table& edges, const column_pair& ends);
// Several neighbours in one cell.
void refuse_lists_as_ends(const table& edges, const column_pair& ends);
// A row for every pair, as R's table and melt give, where only `unused` tells which are linked.
void refuse_all_pairs(const table& edges, const column_pair& ends, std::size_t unused);

}  // namespace amil::files
