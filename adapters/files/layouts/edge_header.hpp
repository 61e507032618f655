// Decides which of the first rows of an edge list are a title, a header or a count, and no edges.
#pragma once

#include <memory>

#include "adapters/files/graph/edge_table.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {

// Every rank calls it.
std::unique_ptr<table> open_edge_rows(const input_file& file, first_rows head,
                                      const dataset_request& request, const id_test& is_known_id);

}  // namespace amil::files
