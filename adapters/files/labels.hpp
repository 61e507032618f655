// Known classes of vertices, for judging an embedding. They never become attributes.
#pragma once

#include <filesystem>
#include <string>

#include "adapters/files/vertex_ids.hpp"

namespace amil::files {

// Columns are given by name or by position from 1. Empty ones are found from the header.
struct labels_request {
  std::filesystem::path path;
  std::string label_column{};
  std::string id_column{};
  std::string text_encoding{};
  std::string type{};  // of the table's vertices, if its ids do not say
};

// Reads one label a line, a .npy vector, a table column keyed by id, a LINQS .content or a GraphML
// key, in the order of `ids`. Another number of lines, or ids that mostly differ, are an error.
// Messages say that `flag` chose the column.
text_list read_column(const labels_request& request, std::string_view flag, const vertex_ids& ids);

// The name of the table's column that `read_column` would read.
std::string label_column_of(const labels_request& request);
// False for a position, and for a file that is no table.
bool has_named_column(const std::filesystem::path& path, const std::string& name,
                      const std::string& text_encoding);

}  // namespace amil::files
