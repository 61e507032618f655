// Products of a sparse matrix, or of its transpose, with a dense one. Both gather rows, so each
// row of the result has one writer and one order of summation.
#pragma once

#include <span>
#include <variant>

#include "ops/dense/dense.hpp"
#include "ops/dense/matrix.hpp"
#include "ops/sparse/csr.hpp"

namespace amil::ops {

// A run of rows of a sparse matrix.
struct sparse_rows {
  const csr* by_row = nullptr;
  const csr* by_column = nullptr;  // The transpose. Only a product with it needs it.
  std::size_t first = 0;
  std::size_t count = 0;
};

// Rows in either form, as the first layer of a network reads them.
class any_rows {
 public:
  any_rows(const_view dense) : rows_(dense) {}
  any_rows(view dense) : rows_(const_view(dense)) {}
  any_rows(const matrix& dense) : rows_(dense.all()) {}
  any_rows(sparse_rows sparse) : rows_(sparse) {}

  std::size_t rows() const;
  std::size_t columns() const;
  std::size_t entries() const;
  bool is_zero_row(std::size_t i) const;
  std::size_t non_zero_rows() const;
  any_rows row_range(std::size_t first, std::size_t count) const;

  const const_view* dense() const { return std::get_if<const_view>(&rows_); }
  const sparse_rows& sparse() const { return std::get<sparse_rows>(rows_); }

 private:
  std::variant<const_view, sparse_rows> rows_;
};

void copy_rows(const any_rows& x, view out);

// c = x · w
void multiply_rows(const any_rows& x, const_view w, view c, const finish& then = {});
// c += xᵀ · y
void add_transposed_product(const any_rows& x, const_view y, view c);

// Row i is from[rows[i]].
csr gathered(const csr& from, std::span<const std::uint32_t> rows);

// Scales each row to unit length.
void normalise_rows(csr& x);

// Rows and entries in a task of a product with `columns` columns.
constexpr std::size_t gathers_per_task(std::size_t columns) {
  return (std::size_t{1} << 20) / (columns + 16) + 1;
}

}  // namespace amil::ops
