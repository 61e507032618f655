#include "ops/dense/principal_axes.hpp"

#include <algorithm>
#include <utility>

#include "ops/dense/factorise.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {
namespace {

constexpr int power_iterations = 3;
constexpr std::size_t few_axes = 16;
constexpr std::size_t widest_exact = 256;  // Its eigenproblem takes 15 ms, and grows as the cube.

double count_rows(const any_rows& x, const ranks& team) {
  double count = 0;
  for (std::size_t i = 0; i < x.rows(); ++i) count += x.is_zero_row(i) ? 0 : 1;
  return std::max(1.0, team.total(count));
}

// product = xᵀ · y over all ranks, divided by the number of rows.
void write_mean_product(const any_rows& x, const_view y, double rows, const ranks& team,
                        matrix& product) {
  product.reshape(x.columns(), y.columns);
  fill(product, 0);
  add_transposed_product(x, y, product);
  team.sum(product);
  scale(static_cast<float>(1 / rows), product);
}

void orthonormalise(matrix& basis) {
  matrix gram(basis.columns(), basis.columns());
  multiply(transposed(basis), basis, gram);
  multiply_in_place(basis, inverse_cholesky(gram));
}

// An orthonormal basis near the top axes. `y` is scratch.
matrix leading_subspace(const any_rows& x, double rows, const ranks& team,
                        const random_stream& random, matrix& y) {
  matrix basis(x.columns(), y.columns());
  random.fill_signs(basis);
  for (int i = 0; i < power_iterations; ++i) {
    multiply_rows(x, basis, y);
    centre_columns(y, x, team);  // Its columns now sum to zero, so xᵀ y needs no centring of x.
    write_mean_product(x, y, rows, team, basis);
    orthonormalise(basis);
  }
  orthonormalise(basis);  // A second pass mends what the first lost to its shift.
  return basis;
}

matrix identity(std::size_t size) {
  matrix ones = matrix::zeros(size, size);
  for (std::size_t i = 0; i < size; ++i) ones(i, i) = 1;
  return ones;
}

}  // namespace

void adopt_first_ranks(eigenpairs& pairs, const ranks& team) {
  if (team.own() > 0) {
    fill(pairs.vectors, 0);
    std::ranges::fill(pairs.values, 0);
  }
  team.sum(pairs.vectors);
  team.sum(std::span(pairs.values));
}

matrix mean_product(const any_rows& x, const_view y, const ranks& team) {
  matrix mean;
  write_mean_product(x, y, count_rows(x, team), team, mean);
  return mean;
}

affine_map regression(const_view x, const_view y, const ranks& team) {
  matrix ones(x.rows, 1);
  fill(ones, 1);
  const matrix x_mean = mean_product(ones, x, team);
  matrix centred(x);
  subtract_from_non_zero_rows(x_mean, ones, centred);
  const matrix basis = inverse_cholesky(mean_product(centred, centred, team));
  affine_map map{product(basis, product(transposed(basis), mean_product(centred, y, team))),
                 mean_product(ones, y, team)};
  add(-1, product(x_mean, map.weights), map.bias);
  return map;
}

void subtract_from_non_zero_rows(const_view mean, const any_rows& x, view y) {
  parallel_blocks(y.rows, rows_per_block(y.columns), [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      if (!x.is_zero_row(i)) simd().blend(-1, mean, 1, y.row_range(i, 1));
    }
  });
}

matrix centre_columns(view y, const any_rows& x, const ranks& team) {
  matrix mean = matrix::zeros(1, y.columns);
  add_column_sums(y, mean.row(0));
  team.sum(mean);
  scale(static_cast<float>(1 / count_rows(x, team)), mean);
  subtract_from_non_zero_rows(mean, x, y);
  return mean;
}

principal_components principal_axes(const any_rows& x, std::size_t count, const ranks& team,
                                    const random_stream& random) {
  const double rows = count_rows(x, team);
  const bool exact =
      x.columns() <= std::max(count, count > few_axes ? widest_exact : widest_exact / 2);
  matrix y(x.rows(), exact ? x.columns() : count);
  matrix basis = exact ? identity(x.columns()) : leading_subspace(x, rows, team, random, y);
  if (exact && x.dense()) {
    copy(*x.dense(), y);
  } else {
    multiply_rows(x, basis, y);
  }
  const matrix mean = centre_columns(y, x, team);
  matrix covariance;
  write_mean_product(y, y, rows, team, covariance);
  eigenpairs pairs = symmetric_eigenpairs(covariance);
  adopt_first_ranks(pairs, team);

  pairs.values.resize(count);
  // Rounding alone, in the covariance and in the mean, gives an axis this much variance.
  const double floor = 1e-6 * pairs.values[0] + 1e-9 * inner_product(mean, mean);
  const auto real_end = std::ranges::find_if(pairs.values, [&](double v) { return v <= floor; });
  const std::size_t kept = real_end - pairs.values.begin();
  std::fill(real_end, pairs.values.end(), 0);
  matrix rotation = matrix::zeros(y.columns(), count);
  copy(pairs.vectors.column_range(0, kept), rotation.column_range(0, kept));

  affine_map projection{{}, matrix(1, count)};
  multiply(mean, rotation, projection.bias);
  scale(-1, projection.bias);
  if (exact) {
    projection.weights = std::move(rotation);
  } else {
    multiply_in_place(basis, rotation);
    projection.weights = std::move(basis);
  }
  return {std::move(projection), std::move(pairs.values)};
}

}  // namespace amil::ops
