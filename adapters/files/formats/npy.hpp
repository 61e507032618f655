// NumPy's .npy format: any numeric type, byte order and element order, read in parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adapters/files/bytes/input_file.hpp"
#include "adapters/files/graph/arc_list.hpp"
#include "adapters/files/text_list.hpp"

namespace amil::files {

struct npy_header {
  std::string type;  // such as "<f4"
  bool fortran_order = false;
  std::vector<std::uint64_t> shape;
  std::uint64_t data_offset = 0;
};

npy_header parse_npy_header(const std::string& name, std::string_view head);
std::string npy_float_header(std::uint64_t rows, std::uint64_t columns);

// A matrix, or a vector as one column.
class npy_array {
 public:
  explicit npy_array(const input_file& file);

  const input_file& file() const { return file_; }
  std::uint64_t rows() const { return rows_; }
  std::uint64_t columns() const { return columns_; }
  std::string description() const;
  npy_array transposed() const;

  // Row after row, as float or double. Thread-safe.
  template <class Number>
  void read_rows(std::uint64_t first, std::uint64_t count, Number* out) const;
  // The same in parallel.
  template <class Number>
  ops::buffer<Number> load_rows(std::uint64_t first, std::uint64_t count) const;

 private:
  template <class Number>
  void read_elements(std::uint64_t first, std::uint64_t count, Number* out) const;

  input_file file_;
  npy_header header_;
  std::uint64_t rows_ = 1;
  std::uint64_t columns_ = 1;
  std::size_t element_bytes_ = 0;
};

// A vector of NumPy's fixed-width strings. Nothing if the elements are of another type.
std::optional<text_list> read_npy_strings(const input_file& file);

// This rank's part of an array of 2 × m or m × 2 vertex numbers, or of m × 3 with weights.
arc_list read_npy_pairs(const npy_array& array, bool with_weights);

}  // namespace amil::files
