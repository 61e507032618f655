// Decides which row of a vertex table is its header, and which column holds the ids.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "adapters/files/graph/edge_table.hpp"
#include "adapters/files/table.hpp"
#include "ops/text/column_names.hpp"
#include "ops/text/id_candidate.hpp"

namespace amil::files {

// `named` holds column names that the user gave: a row with one of them is the header.
std::unique_ptr<table> open_vertex_table(const input_file& file, const text_row& named,
                                         const id_test& is_known_id = {});

// Empty for the first column of a header that leaves it without a name.
const char* written_name(const table_outline& outline, std::size_t column);
std::vector<ops::id_candidate> id_candidates(const table_outline& outline);
// For a table without edges to match. Nothing where row i is vertex i.
std::optional<std::size_t> choose_id_column(const table& rows, std::string_view choice);

using ops::is_id_like_name;
using ops::is_label_name;
bool distinct_in_sample(const table_outline& outline, std::size_t column);

}  // namespace amil::files
