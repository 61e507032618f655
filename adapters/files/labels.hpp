// Known classes of vertices, for judging an embedding. They never become attributes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "adapters/files/vertex_ids.hpp"

namespace amil::files {

struct vertex_labels {
  static constexpr std::int32_t missing = -1;

  std::vector<std::int32_t> classes;  // for each vertex, an index into `names` or `missing`
  std::vector<std::string> names;     // numbers in their order, then text in its order
};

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
vertex_labels read_labels(const labels_request& request, const vertex_ids& ids);
// The same as plain text, of any column. Messages say that `flag` chose it.
text_list read_column(const labels_request& request, std::string_view flag, const vertex_ids& ids);

// The name of the table's column that `read_labels` would read.
std::string label_column_of(const labels_request& request);
// False for a position, and for a file that is no table.
bool has_named_column(const std::filesystem::path& path, const std::string& name,
                      const std::string& text_encoding);

}  // namespace amil::files
