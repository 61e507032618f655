#include "ops/dense/moments.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "ops/dense/factorise.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t moment_block = rows_per_product(0);
constexpr std::size_t blocks_per_part = 8;
// Each part sums into a matrix of its own. These are the floats of all of them.
constexpr std::size_t floats_of_parts = std::size_t{1} << 20;
constexpr std::size_t strip_width = 64;

// Only the strips on and above the diagonal, as the rest is their mirror image.
void add_upper_gram(const_view x, view gram) {
  for (std::size_t left = 0; left < x.columns; left += strip_width) {
    const std::size_t width = std::min(strip_width, x.columns - left);
    const std::size_t rest = x.columns - left;
    multiply(transposed(x.column_range(left, width)), x.column_range(left, rest),
             gram.row_range(left, width).column_range(left, rest), {.into = store::add});
  }
}

// Subtracts the mean of the rows that are not zero from them, and returns their number.
float centre_block(view block, view mean) {
  const auto count = static_cast<float>(any_rows(block).non_zero_rows());
  simd().add_column_sums(block, mean.data);
  scale(1 / std::max(count, 1.0F), mean);
  for (std::size_t i = 0; i < block.rows; ++i) {
    if (!any_rows(block).is_zero_row(i)) simd().blend(-1, mean, 1, block.row_range(i, 1));
  }
  return count;
}

}  // namespace

matrix gram_of(std::size_t rows, std::size_t columns, const row_reader& read) {
  const std::size_t blocks = ceil_div(rows, moment_block);
  // A power of two shares out evenly.
  std::vector<matrix> parts(std::bit_floor(
      std::min(blocks / blocks_per_part + 1,
               std::max<std::size_t>(2, floats_of_parts / (columns * columns + 1)))));
  parallel_for(parts.size(), [&](std::size_t p) {
    parts[p] = matrix::zeros(columns, columns);
    matrix block;
    for (auto b = blocks * p / parts.size(); b < blocks * (p + 1) / parts.size(); ++b) {
      block.reshape(std::min(moment_block, rows - b * moment_block), columns);
      read(b * moment_block, block);
      add_upper_gram(block, parts[p]);
    }
  });
  matrix gram = std::move(parts[0]);
  for (std::size_t p = 1; p < parts.size(); ++p) add(1, parts[p], gram);
  for (std::size_t i = 0; i < columns; ++i) {
    for (std::size_t j = 0; j < i; ++j) gram(i, j) = gram(j, i);
  }
  return gram;
}

// Each block is centred on its own mean, so that a large offset cancels nothing. The scatter of
// those means is added afterwards (Chan, Golub and LeVeque, 1979).
moments moments_of(std::size_t rows, std::size_t columns, const row_reader& read,
                   const ranks& team) {
  std::vector<float> counts(ceil_div(rows, moment_block));
  matrix means = matrix::zeros(counts.size(), columns);
  matrix scatter = gram_of(rows, columns, [&](std::size_t first, view block) {
    read(first, block);
    counts[first / moment_block] = centre_block(block, means.row_range(first / moment_block, 1));
  });
  const double count = team.total(std::reduce(counts.begin(), counts.end(), 0.0));
  const auto each = static_cast<float>(1 / std::max(count, 1.0));
  matrix mean = product(const_view{counts.data(), 1, counts.size()}, means);
  team.sum(mean);
  scale(each, mean);

  for (std::size_t b = 0; b < counts.size(); ++b) {
    simd().blend(-std::sqrt(counts[b]), mean, std::sqrt(counts[b]), means.row_range(b, 1));
  }
  multiply(transposed(means), means, scatter, {.into = store::add});
  team.sum(scatter);
  scale(each, scatter);
  return {count, std::move(mean), std::move(scatter)};
}

moments moments_of(const any_rows& x, const ranks& team) {
  const auto read = [&](std::size_t first, view block) {
    copy_rows(x.row_range(first, block.rows), block);
  };
  return moments_of(x.rows(), x.columns(), read, team);
}

moments moments::column_range(std::size_t first, std::size_t count) const {
  return {rows, matrix(mean.column_range(first, count)),
          matrix(covariance.row_range(first, count).column_range(first, count))};
}

moments moments::after(const affine_map& map) const {
  return {rows, map(mean), product(transposed(map.weights), product(covariance, map.weights))};
}

moments moments::with(const moments& others) const {
  const auto share = static_cast<float>(others.rows / std::max(rows + others.rows, 1.0));
  matrix apart = others.mean;
  add(-1, mean, apart);
  moments both{rows + others.rows, mean, product(transposed(apart), apart)};
  add(share, apart, both.mean);
  blend(1 - share, covariance, share * (1 - share), both.covariance);
  add(share, others.covariance, both.covariance);
  return both;
}

moments moments::among(double non_zero_rows) const {
  const auto ratio = static_cast<float>(rows / std::max(non_zero_rows, 1.0));
  moments fewer{non_zero_rows, mean, product(transposed(mean), mean)};
  scale(ratio, fewer.mean);
  blend(ratio, covariance, ratio * (1 - ratio), fewer.covariance);
  return fewer;
}

affine_map regression(const moments& joint, std::size_t inputs) {
  const std::size_t outputs = joint.columns() - inputs;
  const const_view with_inputs = joint.covariance.row_range(0, inputs);
  const matrix basis = inverse_cholesky(with_inputs.column_range(0, inputs));
  affine_map map{
      product(basis, product(transposed(basis), with_inputs.column_range(inputs, outputs))),
      matrix(joint.mean.column_range(inputs, outputs))};
  add(-1, product(joint.mean.column_range(0, inputs), map.weights), map.bias);
  return map;
}

}  // namespace amil::ops
