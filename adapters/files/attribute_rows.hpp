// One rank's attributes, in whichever of the library's three forms costs least.
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>

#include <cstdint>
#include <functional>
#include <optional>

#include "adapters/files/collective.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/formats/sparse_matrix.hpp"

namespace amil::files {

struct attribute_rows {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  ops::buffer<float> values;
  ops::buffer<std::uint64_t> offsets;  // empty unless sparse
  ops::buffer<std::uint32_t> indices;
  ops::buffer<std::uint8_t> missing;  // or empty
  std::optional<npy_array> streamed;
  std::uint64_t first_streamed_row = 0;
  amil_attributes view{};

  bool sparse() const { return !offsets.empty(); }
  std::uint64_t bytes() const;
  // Going by a few rows.
  std::uint64_t likely_non_zeros() const;
  // Fills `view`, once the rows have their final address.
  void publish();
  // The stored entries of one row.
  void visit_row(std::uint64_t row, const std::function<void(std::uint32_t, float)>& visit) const;
};

// Why reading streamed rows last failed, or null. The library can say only that it did.
std::exception_ptr take_stream_failure();

// Each rank gets its share of the rows.
attribute_rows rows_of_array(const npy_array& array);
attribute_rows rows_of_matrix(const ops::ranks& ranks, sparse_matrix matrix);

}  // namespace amil::files
