#include "plugin/views/row_weigher.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"

namespace amil::training {

void estimate_column_weights(const ops::column_summary& summary, preparation& prepared) {
  const auto inverse = [](double scale) {
    return scale > std::numeric_limits<float>::min() ? static_cast<float>(1 / scale) : 0;
  };
  double varying_non_zeros = 0;
  for (std::size_t j = 0; j < prepared.column_factors.columns(); ++j) {
    if (summary.deviation(j) == 0) continue;
    varying_non_zeros += summary.non_zeros(j);
    if (2 * summary.non_zeros(j) < summary.rows()) {
      prepared.column_factors(0, j) = inverse(summary.mean_non_zero_magnitude(j));
      prepared.column_rarities(0, j) =
          static_cast<float>(1 + std::log((1 + summary.rows()) / (1 + summary.non_zeros(j))));
    } else {
      prepared.column_centres(0, j) = static_cast<float>(summary.mean(j));
      prepared.column_factors(0, j) = inverse(summary.deviation(j));
    }
  }
  // Among a few flags all zeros is a value like any other. Among many numbers it is a placeholder.
  prepared.zero_rows_are_missing(0, 0) = varying_non_zeros > 3 * summary.rows() ? 1 : 0;
}

row_weigher::row_weigher(const input::attribute_table& table, const preparation& prepared)
    : table_(table),
      columns_(prepared.components.weights.rows()),
      centres_(prepared.column_centres.row(0)),
      factors_(prepared.column_factors.row(0)),
      rarities_(prepared.column_rarities.row(0)),
      zero_rows_are_missing_(prepared.zero_rows_are_missing(0, 0) != 0) {
  for (std::uint32_t j = 0; j < table.columns(); ++j) {
    if (factors_[j] != 0) (rarities_[j] > 0 ? counts_ : measurements_).push_back(j);
  }
}

// The logarithm keeps one large count from taking over its row.
float row_weigher::tf_idf(float count, std::size_t column) const {
  const float size = std::abs(count);
  const bool is_own_logarithm = size * size == size;  // 0 and 1, without a branch between them.
  return rarities_[column] * (is_own_logarithm ? count : std::copysign(std::log2(1 + size), count));
}

float row_weigher::weighted(float value, std::size_t column) const {
  const float scaled = (value - centres_[column]) * factors_[column];
  return rarities_[column] > 0 ? tf_idf(scaled, column) : scaled;
}

void row_weigher::read(std::size_t first, ops::view out) const {
  const ops::view given = out.column_range(0, table_.columns());
  table_.read(first, given);
  std::vector<bool> missing(out.rows);
  for (std::size_t i = 0; i < out.rows; ++i) {
    missing[i] = table_.missing(first + i) ||
                 (zero_rows_are_missing_ && ops::any_rows(given).is_zero_row(i));
  }
  ops::standardise(given, centres_, factors_, given);
  for (std::size_t i = 0; i < out.rows; ++i) {
    for (const std::uint32_t j : counts_) out(i, j) = tf_idf(out(i, j), j);
    std::fill(out.row(i) + given.columns, out.row(i) + out.columns, 1);
    if (missing[i]) std::fill_n(out.row(i), out.columns, 0);
  }
  ops::normalise_rows(out);
}

void row_weigher::write_row(std::size_t row, ops::row_writer& out) const {
  const ops::csr& x = table_.sparse();
  if (table_.missing(row) || (zero_rows_are_missing_ && x.row(row).empty())) return;
  // A measurement of zero is away from its column's centre, and so needs an entry.
  auto zero = measurements_.begin();
  for (std::size_t e = x.offsets[row]; e < x.offsets[row + 1]; ++e) {
    const std::uint32_t j = x.indices[e];
    for (; zero != measurements_.end() && *zero <= j; ++zero) {
      if (*zero < j) out.add(*zero, weighted(0, *zero));
    }
    out.add(j, weighted(x.values[e], j));
  }
  for (; zero != measurements_.end(); ++zero) out.add(*zero, weighted(0, *zero));
  if (columns_ > x.columns) out.add(static_cast<std::uint32_t>(x.columns), 1);
}

ops::csr row_weigher::sparse(std::span<const std::uint32_t> rows) const {
  const auto write = [&](std::size_t first, std::size_t count, ops::row_writer& out) {
    for (const std::uint32_t row : rows.subspan(first, count)) {
      write_row(row, out);
      out.end_row();
    }
  };
  ops::csr weighted_rows =
      ops::build_by_rows(rows.size(), columns_, ops::rows_per_product(0), write);
  ops::normalise_rows(weighted_rows);
  return weighted_rows;
}

}  // namespace amil::training
