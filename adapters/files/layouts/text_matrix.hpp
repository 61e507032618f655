// An adjacency matrix written as a square block of numbers, with or without names around it.
#pragma once

#include <memory>
#include <optional>

#include "adapters/files/text/layout.hpp"

namespace amil::files {

struct text_edges {
  std::shared_ptr<const table>
      rows;               // of a matrix: source, target and weight of each cell that is not 0
  text_row names{};       // of all a matrix's vertices
  bool numbered = false;  // the names are row numbers, which the file does not give
};

// Nothing if the file is no such matrix. Rows without names count from 0.
std::optional<text_edges> open_text_matrix(const input_file& file, const first_rows& head);

}  // namespace amil::files
