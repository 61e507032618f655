// What people call the columns of an edge list.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "adapters/files/table.hpp"

namespace amil::files {

using column_pair = std::pair<std::size_t, std::size_t>;

// The columns named like "source" and "target".
std::optional<column_pair> named_ends(const text_row& header);
// "node1" and "node2", "gene_a" and "gene_b", or "u" and "v".
bool is_numbered_pair(std::string_view left, std::string_view right);
// "relation" or "type".
bool names_edge_kind(std::string_view name);
// "order_id" or "session".
bool names_record(std::string_view name);
// "rating", "qty" or "date".
bool names_measure(std::string_view name);
// "index" or "Unnamed: 0".
bool names_row_number(std::string_view name);

}  // namespace amil::files
