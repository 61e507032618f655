#include "adapters/report/scores/neighbours.hpp"

#include <algorithm>
#include <cmath>

#include "adapters/report/points.hpp"
#include "ops/dense/rows.hpp"

namespace amil::report {

cosine_search::cosine_search(ops::const_view embedding)
    : directions_(embedding.rows, embedding.columns) {
  // In double precision, where no float's square overflows or vanishes.
  const std::size_t columns = embedding.columns;
  for_each_index(embedding.rows, [&](std::size_t i) {
    const float* row = embedding.row(i);
    const double length = std::sqrt(precise_dot(row, row, columns));
    for (std::size_t j = 0; j < columns; ++j) directions_(i, j) = length > 0 ? row[j] / length : 0;
  });
}

ops::buffer<ops::match> cosine_search::nearest(std::size_t first, std::size_t count,
                                               std::size_t k) const {
  auto matches = ops::nearest(directions_.row_range(first, count), directions_, k, first);
  for (ops::match& each : matches) each.score = std::clamp(each.score, -1.0F, 1.0F);
  return matches;
}

// The nearest y has the largest x · y − |y|² / 2, which one more column makes an inner product.
ops::buffer<ops::match> nearest_by_distance(ops::const_view points, std::size_t k) {
  const std::vector<float> lengths = squared_lengths(points);
  ops::matrix queries(points.rows, points.columns + 1);
  ops::copy(points, queries.column_range(0, points.columns));
  ops::fill(queries.column_range(points.columns, 1), 1);
  ops::matrix pool = queries;
  for (std::size_t i = 0; i < points.rows; ++i) pool(i, points.columns) = -lengths[i] / 2;
  auto matches = ops::nearest(queries, pool, k, 0);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    matches[i].score = std::max(lengths[i / k] - 2 * matches[i].score, 0.0F);
  }
  return matches;
}

}  // namespace amil::report
