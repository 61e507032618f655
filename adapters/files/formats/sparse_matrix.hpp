// Matrix Market and SciPy's sparse .npz, as lists of entries.
#pragma once

#include <cstdint>
#include <string>

#include "adapters/files/bytes/input_file.hpp"
#include "adapters/files/graph/arc_list.hpp"

namespace amil::files {

enum class matrix_use : std::uint8_t {
  attributes,     // every entry, also the half that a symmetric file leaves out
  weighted_arcs,  // the entries as listed, none of them negative
  arcs,           // their places alone
};

struct sparse_matrix {
  std::string format;
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  bool dense = false;  // the file lists every cell
  arc_list entries{};  // this rank's, from 0; ones unless weighted
};

sparse_matrix read_matrix_market(const input_file& file, matrix_use use);
// From the header alone: the shape, and the number of entries that are listed.
std::pair<sparse_matrix, std::uint64_t> peek_matrix_market(const input_file& file);
// Rank 0 gets all the entries.
sparse_matrix read_npz(const input_file& file, matrix_use use);

inline sparse_matrix read_sparse_matrix(const input_file& file, matrix_use use) {
  return file.format() == file_format::npz ? read_npz(file, use) : read_matrix_market(file, use);
}

// Throws if either side is over the limits.
void check_declared_shape(const input_file& file, std::uint64_t rows, std::uint64_t columns);

}  // namespace amil::files
