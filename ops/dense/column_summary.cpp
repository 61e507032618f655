#include "ops/dense/column_summary.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include "ops/simd/kernels.hpp"

namespace amil::ops {

column_summary::column_summary(std::size_t columns)
    : columns_(columns),
      sums_(4 * columns + 1),
      minima_(columns, std::numeric_limits<double>::max()),
      maxima_(columns, std::numeric_limits<double>::lowest()) {}

void column_summary::add(const_view rows) {
  double* sums = sums_.data();
  simd().add_column_totals(rows, {sums, sums + columns_, sums + 2 * columns_, sums + 3 * columns_,
                                  minima_.data(), maxima_.data()});
  sums_.back() += static_cast<double>(rows.rows);
}

void column_summary::add(std::span<const std::uint32_t> indices, const float* values) {
  for (const std::uint32_t j : indices) {
    const double value = *values++;
    sums_[j] += 1;
    sums_[columns_ + j] += value;
    sums_[2 * columns_ + j] += std::abs(value);
    sums_[3 * columns_ + j] += value * value;
    minima_[j] = std::min(minima_[j], value);
    maxima_[j] = std::max(maxima_[j], value);
  }
  sums_.back() += 1;
}

void column_summary::add(const column_summary& other) {
  std::ranges::transform(sums_, other.sums_, sums_.begin(), std::plus());
  std::ranges::transform(minima_, other.minima_, minima_.begin(), std::ranges::min);
  std::ranges::transform(maxima_, other.maxima_, maxima_.begin(), std::ranges::max);
}

void column_summary::add_other_ranks(const ranks& team) {
  team.sum(std::span(sums_));
  team.max(maxima_);
  std::ranges::transform(minima_, minima_.begin(), std::negate());
  team.max(minima_);
  std::ranges::transform(minima_, minima_.begin(), std::negate());
}

double column_summary::total_non_zeros() const {
  return std::accumulate(sums_.begin(), sums_.begin() + columns_, 0.0);
}

bool column_summary::any_varies() const {
  for (std::size_t j = 0; j < columns_; ++j) {
    if (minimum(j) < maximum(j)) return true;
  }
  return false;
}

double column_summary::mean(std::size_t j) const {
  return sums_[columns_ + j] / std::max(rows(), 1.0);
}

double column_summary::deviation(std::size_t j) const {
  const double range = maximum(j) - minimum(j);
  if (range == 0) return 0;
  // The two extremes alone give this much, which bounds what cancellation can do.
  const double least = range * range / (2 * rows());
  return std::sqrt(std::max(sums_[3 * columns_ + j] / rows() - mean(j) * mean(j), least));
}

double column_summary::mean_non_zero_magnitude(std::size_t j) const {
  return sums_[2 * columns_ + j] / std::max(non_zeros(j), 1.0);
}

double column_summary::minimum(std::size_t j) const {
  return has_zero(j) ? std::min(minima_[j], 0.0) : minima_[j];
}

double column_summary::maximum(std::size_t j) const {
  return has_zero(j) ? std::max(maxima_[j], 0.0) : maxima_[j];
}

}  // namespace amil::ops
