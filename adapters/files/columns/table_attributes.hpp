// Gives each column of a vertex table its role, and turns the rows into attributes.
#pragma once

#include <optional>

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/columns/encoding.hpp"
#include "adapters/files/dataset.hpp"
#include "adapters/files/table.hpp"

namespace amil::files {

// For this rank's rows of the table.
struct table_attributes {
  std::optional<std::size_t> id_column;
  text_list ids;
  std::optional<text_list> labels;
  std::optional<attribute_rows> rows;  // unless no column is usable
  table_encoding encoding;
  std::vector<column_summary> columns;
};

// With a `stored` encoding, nothing is estimated anew.
table_attributes read_table_attributes(const table& rows, const dataset_request& request,
                                       const std::optional<table_encoding>& stored);

}  // namespace amil::files
