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
constexpr std::size_t widest_exact = 256;  // Its eigenproblem takes 5 ms, and grows as the cube.
constexpr std::size_t widest_covariance = 1024;
// An iteration on the rows takes seven products. One that gathers is five times slower than a dense
// one, and the covariance is symmetric, which halves its product.
constexpr double dense_iteration_cost = 7 * 2;
constexpr double sparse_iteration_cost = 5 * dense_iteration_cost;

bool is_solved_exactly(std::size_t columns, std::size_t count) {
  return columns <= std::max(count, count > few_axes ? widest_exact : widest_exact / 2);
}

double count_rows(const any_rows& x, const ranks& team) {
  return std::max(1.0, team.total(static_cast<double>(x.non_zero_rows())));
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
  const auto read = [&](std::size_t first, view block) {
    copy(basis.row_range(first, block.rows), block);
  };
  multiply_in_place(basis, inverse_cholesky(gram_of(basis.rows(), basis.columns(), read)));
}

matrix random_basis(std::size_t columns, std::size_t count, const random_stream& random) {
  matrix basis(columns, count);
  random.fill_signs(basis);
  return basis;
}

// An orthonormal basis nearer to the top axes. step(basis) multiplies it by the covariance.
affine_map iterated(matrix basis, int steps, const std::function<void(matrix&)>& step) {
  for (int i = 0; i < steps; ++i) {
    step(basis);
    orthonormalise(basis);
  }
  orthonormalise(basis);  // A second pass mends what the first lost to its shift.
  matrix no_bias = matrix::zeros(1, basis.columns());
  return {std::move(basis), std::move(no_bias)};
}

principal_components exact_axes(const moments& x, std::size_t count, const ranks& team) {
  eigenpairs pairs = symmetric_eigenpairs(x.covariance);
  adopt_first_ranks(pairs, team);
  pairs.values.resize(count);
  // Rounding alone, in the covariance and in the mean, gives an axis this much variance.
  const double floor = 2e-6 * pairs.values[0] + 1e-9 * inner_product(x.mean, x.mean);
  const auto real_end = std::ranges::find_if(pairs.values, [&](double v) { return v <= floor; });
  const std::size_t kept = real_end - pairs.values.begin();
  std::fill(real_end, pairs.values.end(), 0);
  affine_map projection{matrix::zeros(x.columns(), count), {}};
  copy(pairs.vectors.column_range(0, kept), projection.weights.column_range(0, kept));
  projection.bias = product(x.mean, projection.weights);
  scale(-1, projection.bias);
  return {std::move(projection), std::move(pairs.values)};
}

// Rayleigh-Ritz, from the moments of the rows' coordinates in a subspace.
principal_components axes_within(affine_map subspace, const moments& coordinates,
                                 const ranks& team) {
  principal_components axes = exact_axes(coordinates, coordinates.columns(), team);
  multiply_in_place(subspace.weights, axes.projection.weights);
  axes.projection.weights = std::move(subspace.weights);
  return axes;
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

bool goes_by_covariance(const any_rows& x, std::size_t count, const ranks& team) {
  if (is_solved_exactly(x.columns(), count)) return true;
  const double iteration = (x.dense() ? dense_iteration_cost : sparse_iteration_cost) *
                           static_cast<double>(x.entries() * count);
  const auto covariance =
      static_cast<double>(x.rows() * x.columns()) * static_cast<double>(x.columns());
  return x.columns() <= widest_covariance && team.total(iteration - covariance) > 0;
}

principal_components principal_axes(const moments& x, std::size_t count, const ranks& team,
                                    const random_stream& random) {
  if (is_solved_exactly(x.columns(), count)) return exact_axes(x, count, team);
  const affine_map subspace =
      iterated(random_basis(x.columns(), count, random), power_iterations,
               [&](matrix& basis) { basis = product(x.covariance, basis); });
  return axes_within(subspace, x.after(subspace), team);
}

principal_components principal_axes(const any_rows& x, std::size_t count, const ranks& team,
                                    const random_stream& random) {
  if (goes_by_covariance(x, count, team)) {
    return principal_axes(moments_of(x, team), count, team, random);
  }
  return refined_axes(x, random_basis(x.columns(), count, random), power_iterations, team);
}

principal_components refined_axes(const any_rows& x, matrix start, int steps, const ranks& team) {
  const csr by_column = x.dense() ? csr() : transpose(*x.sparse().by_row);
  const any_rows both_ways =
      x.dense() ? x : sparse_rows{x.sparse().by_row, &by_column, x.sparse().first, x.rows()};
  const double rows = count_rows(x, team);
  matrix y(x.rows(), start.columns());
  affine_map subspace = iterated(std::move(start), steps, [&](matrix& basis) {
    multiply_rows(x, basis, y);
    centre_columns(y, x, team);  // Its columns now sum to zero, so xᵀ y needs no centring of x.
    write_mean_product(both_ways, y, rows, team, basis);
  });
  multiply_rows(x, subspace.weights, y);
  return axes_within(std::move(subspace), moments_of(y, team), team);
}

}  // namespace amil::ops
