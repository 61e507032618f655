// Opens a text file of edges, and chooses a table's ends and weight. layouts/ has the rules.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "adapters/files/dataset.hpp"
#include "adapters/files/graph/pairs.hpp"
#include "adapters/files/layouts/text_matrix.hpp"
#include "adapters/files/table.hpp"

namespace amil::files {

// Whether a vertex table has this id. Empty without such a table.
using id_test = std::function<bool(std::string_view)>;

text_edges open_edge_list(const input_file& file, const dataset_request& request,
                          const id_test& is_known_id);

// Also says in `summary` what it chose.
pair_columns choose_edge_columns(const table& edges, const dataset_request& request,
                                 dataset_summary& summary);

}  // namespace amil::files
