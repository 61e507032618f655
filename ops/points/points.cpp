#include "ops/points/points.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {

double precise_dot(const float* a, const float* b, std::size_t count) {
  return std::transform_reduce(a, a + count, b, 0.0, std::plus<>(), std::multiplies<double>());
}

std::vector<std::uint32_t> random_sample(std::size_t total, std::size_t count,
                                         const random_stream& random) {
  std::vector<std::uint32_t> order(total);
  std::iota(order.begin(), order.end(), 0);
  count = std::min(count, total);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(order[i], order[i + random.below(total - i, i)]);
  }
  order.resize(count);
  return order;
}

grouping grouped(std::span<const std::uint32_t> group_of_row, std::size_t groups) {
  grouping result{std::vector<std::size_t>(groups + 1),
                  std::vector<std::uint32_t>(group_of_row.size())};
  for (const std::uint32_t group : group_of_row) ++result.starts[group + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<std::size_t> next = result.starts;
  for (std::size_t row = 0; row < group_of_row.size(); ++row) {
    result.rows[next[group_of_row[row]]++] = row;
  }
  return result;
}

spread spread_of(const_view points) {
  const std::size_t height = rows_per_block(points.columns);
  // Sums are taken about the first row, so that a large offset does not swamp the variance.
  std::vector parts(ceil_div(points.rows, height), spread{std::vector(points.columns, 0.0)});
  parallel_blocks(points.rows, height, [&](std::size_t first, std::size_t count) {
    std::vector<double> squares(points.columns);
    spread& part = parts[first / height];
    for (std::size_t i = first; i < first + count; ++i) {
      for (std::size_t j = 0; j < points.columns; ++j) {
        const double offset = double{points(i, j)} - points(0, j);
        part.mean[j] += offset;
        squares[j] += offset * offset;
      }
    }
    part.variance = std::reduce(squares.begin(), squares.end());
  });
  spread whole{std::vector(points.columns, 0.0)};
  for (const spread& part : parts) {
    for (std::size_t j = 0; j < points.columns; ++j) whole.mean[j] += part.mean[j] / points.rows;
    whole.variance += part.variance / points.rows;
  }
  for (std::size_t j = 0; j < points.columns; ++j) {
    whole.variance -= whole.mean[j] * whole.mean[j];
    whole.mean[j] += points(0, j);
  }
  return whole;
}

matrix standardised(const_view points) {
  const spread given = spread_of(points);
  const std::vector<float> centre(given.mean.begin(), given.mean.end());
  constexpr double least_variance = 1e-70;  // Keeps the factor within a float's range.
  const std::vector<float> factor(points.columns,
                                  1 / std::sqrt(std::max(given.variance, least_variance)));
  matrix result(points.rows, points.columns);
  standardise(points, centre.data(), factor.data(), result);
  return result;
}

std::vector<float> squared_lengths(const_view points) {
  std::vector<float> lengths(points.rows);
  for_each_index(points.rows, [&](std::size_t i) {
    lengths[i] = dot(points.row(i), points.row(i), points.columns);
  });
  return lengths;
}

}  // namespace amil::ops
