// Puts attributes of any kind and unit on one scale.
//
// A column that is mostly zero counts something, such as a word, and gets TF-IDF. Any other is a
// measurement, and is standardised. Each row then gets unit length, except that a vertex without
// attributes gets zeros.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plugin/input/attribute_table.hpp"
#include "plugin/views/preparation.hpp"

namespace amil::training {

void estimate_column_weights(const ops::column_summary& summary, preparation& prepared);

class row_weigher {
 public:
  row_weigher(const input::attribute_table& table, const preparation& prepared);

  // The table's, and after them the constant column of a narrow table.
  std::size_t columns() const { return columns_; }

  // The rows from `first` on. Safe from several threads.
  void read(std::size_t first, ops::view out) const;
  // The given rows of a sparse table.
  ops::csr sparse(std::span<const std::uint32_t> rows) const;

 private:
  float tf_idf(float count, std::size_t column) const;
  float weighted(float value, std::size_t column) const;
  void write_row(std::size_t row, ops::row_writer& out) const;

  const input::attribute_table& table_;
  std::size_t columns_;
  const float* centres_;
  const float* factors_;
  const float* rarities_;
  bool zero_rows_are_missing_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> measurements_;
};

}  // namespace amil::training
