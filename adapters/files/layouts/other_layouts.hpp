// Layouts that could pass for an edge list or a table, and would give another graph if they did.
// Each function throws if it finds one, naming it and the conversion that helps.
#pragma once

#include "adapters/files/text/layout.hpp"

namespace amil::files {

// DIMACS, TGF, adjacency lists, a 2 x m edge index, and a matrix with a flaw.
void refuse_other_edge_layouts(const input_file& file, const first_rows& head);
// An adjacency list with as many neighbours in each row. Every rank calls it.
void refuse_neighbour_columns(const table& edges);

void refuse_svmlight(const input_file& file, const first_rows& head);
// A row for each vertex and feature.
void refuse_long_form(const table& features);

}  // namespace amil::files
