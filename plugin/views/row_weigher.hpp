// Puts rows of attributes on their columns' scales, and then at unit length. A vertex without
// attributes gets zeros.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/rows.hpp"
#include "plugin/views/job.hpp"
#include "plugin/views/preparation.hpp"

namespace amil::views {

// Rows in the form that their table has.
struct weighted_rows {
  ops::any_rows all() const {
    if (by_row.columns == 0) return dense;
    return ops::sparse_rows{&by_row, nullptr, 0, by_row.rows()};
  }
  weighted_rows gathered(std::span<const std::uint32_t> rows) const {
    if (by_row.columns == 0) return {.dense = ops::gathered(dense, rows)};
    return {.by_row = ops::gathered(by_row, rows)};
  }

  ops::matrix dense{};
  ops::csr by_row{};
};

// The types of vertex that have a table of their own, in the order of their columns.
std::vector<std::uint32_t> types_with_tables(const input::attribute_table& attributes);

class row_weigher {
 public:
  row_weigher(const job& work, const preparation& prepared);

  // The table's, and after them the constant column of a narrow table.
  std::size_t columns() const { return columns_; }
  // Which of `types_with_tables` a vertex has, or else 0.
  std::size_t table_of(std::size_t row) const;

  // Safe from several threads.
  weighted_rows weigh(std::span<const std::uint32_t> rows) const;

 private:
  float logarithm(float scaled, std::size_t column) const;
  float weighted(float value, std::size_t column) const;
  void weigh_dense(std::size_t first, ops::view out) const;
  void weigh_sparse(std::size_t row, ops::row_writer& out) const;

  const input::attribute_table& table_;
  const input::vertex_names& names_;
  const column_scales& scales_;
  std::size_t columns_;
  bool zero_rows_are_missing_;
  std::vector<std::uint32_t> types_;
  std::vector<std::uint32_t> logarithmic_;
  std::vector<float> weighted_ones_;  // Most counts are 1.
  // For each table, its columns in which a zero does not stay zero.
  std::vector<std::vector<std::uint32_t>> centred_;
};

}  // namespace amil::views
