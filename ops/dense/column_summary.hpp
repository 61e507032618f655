// Counts, sums and extremes of each column of a matrix that is seen a block at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/matrix.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil::ops {

class column_summary {
 public:
  explicit column_summary(std::size_t columns = 0);

  void add(const_view rows);
  void add(std::span<const std::uint32_t> indices, const float* values);  // One sparse row.
  void add(const column_summary& other);
  void add_other_ranks(const ranks& team);

  double rows() const { return sums_.back(); }
  double non_zeros(std::size_t j) const { return sums_[j]; }
  double total_non_zeros() const;
  bool any_varies() const;
  double mean(std::size_t j) const;
  double deviation(std::size_t j) const;  // Exactly 0 for a constant column.
  double mean_non_zero_magnitude(std::size_t j) const;
  double minimum(std::size_t j) const;
  double maximum(std::size_t j) const;

 private:
  bool has_zero(std::size_t j) const { return rows() == 0 || non_zeros(j) < rows(); }

  std::size_t columns_;
  std::vector<double> sums_;  // Non-zeros, values, magnitudes and squares; then the row count.
  std::vector<double> minima_;
  std::vector<double> maxima_;
};

}  // namespace amil::ops
