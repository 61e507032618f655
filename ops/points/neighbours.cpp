#include "ops/points/neighbours.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"

namespace amil::ops {

matrix directions(const_view points, std::span<const std::uint32_t> rows) {
  matrix result(rows.size(), points.columns);
  for_each_index(rows.size(), [&](std::size_t i) {
    // In double precision, where no float's square overflows or vanishes.
    const float* row = points.row(rows[i]);
    const double length = std::sqrt(precise_dot(row, row, points.columns));
    const double factor = length > 0 ? 1 / length : 0;
    for (std::size_t j = 0; j < points.columns; ++j) result(i, j) = row[j] * factor;
  });
  return result;
}

matrix directions(const_view points) {
  std::vector<std::uint32_t> rows(points.rows);
  std::iota(rows.begin(), rows.end(), 0);
  return directions(points, rows);
}

buffer<match> nearest_by_cosine(const_view points, std::size_t k) {
  const matrix unit = directions(points);
  return nearest(unit, unit, k, 0);
}

// The nearest y has the largest x · y − |y|² / 2, which one more column makes an inner product.
buffer<match> nearest_by_distance(const_view points, std::size_t k) {
  const std::vector<float> lengths = squared_lengths(points);
  matrix queries(points.rows, points.columns + 1);
  copy(points, queries.column_range(0, points.columns));
  fill(queries.column_range(points.columns, 1), 1);
  matrix pool = queries;
  for (std::size_t i = 0; i < points.rows; ++i) pool(i, points.columns) = -lengths[i] / 2;
  auto matches = nearest(queries, pool, k, 0);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    matches[i].score = std::max(lengths[i / k] - 2 * matches[i].score, 0.0F);
  }
  return matches;
}

}  // namespace amil::ops
