// Matrices that each hold the attributes of one type of vertex.
#pragma once

#include <amil/c/ids.h>

#include <memory>
#include <vector>

#include "adapters/files/attribute_rows.hpp"

namespace amil::files {

struct placed_matrix {
  std::shared_ptr<const attribute_rows> rows;
  amil_match match;
};

// A table with one column of vectors, for the vertices that this rank owns.
std::shared_ptr<const amil_table> as_table(const placed_matrix& matrix, const shares& owners,
                                           const ops::ranks& ranks);

// One sparse matrix, in which each has columns of its own.
std::shared_ptr<attribute_rows> side_by_side(std::vector<placed_matrix> matrices,
                                             const shares& owners, const ops::ranks& ranks);

}  // namespace amil::files
