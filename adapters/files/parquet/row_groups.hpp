// One rank's share of the row groups of a Parquet file or folder, decoded on all threads.
#pragma once

#include <vector>

#include "adapters/files/parquet/arrow_cells.hpp"
#include "adapters/files/table.hpp"

namespace amil::files {

struct row_groups {
  // The same on every rank.
  text_row names;  // empty for an index of pandas that has no name
  std::vector<bool> declared_text;
  text_row notes;

  std::vector<std::vector<arrow_array>> groups;  // an array in plain form for each name
};

row_groups read_row_groups(const input_file& file);

}  // namespace amil::files
