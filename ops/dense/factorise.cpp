#include "ops/dense/factorise.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include <limits>

#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

Eigen::MatrixXd to_eigen(const_view x) {
  Eigen::MatrixXd copy(x.rows, x.columns);
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < x.columns; ++j) copy(i, j) = x(i, j);
  }
  return copy;
}

}  // namespace

eigenpairs symmetric_eigenpairs(const_view symmetric) {
  const std::size_t size = symmetric.rows;
  eigenpairs pairs{std::vector<double>(size), matrix(size, size)};
  if (size == 0) return pairs;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(to_eigen(symmetric).cast<float>());
  for (std::size_t j = 0; j < size; ++j) {
    const auto vector = solver.eigenvectors().col(size - 1 - j);
    const float sign = vector.maxCoeff() >= -vector.minCoeff() ? 1 : -1;
    pairs.values[j] = solver.eigenvalues()(size - 1 - j);
    for (std::size_t i = 0; i < size; ++i) {
      pairs.vectors(i, j) = sign * vector(i);
    }
  }
  return pairs;
}

matrix inverse_cholesky(const_view gram) {
  Eigen::MatrixXd shifted = to_eigen(gram);
  // More than the rounding of a single-precision product can have taken off an eigenvalue.
  constexpr double rounding = 8 * std::numeric_limits<float>::epsilon();
  shifted.diagonal().array() += rounding * shifted.trace() + std::numeric_limits<float>::min();
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(shifted);
  matrix result = matrix::zeros(gram.rows, gram.rows);
  // The inverse is triangular too, so a strip of its columns needs only the corner above it.
  constexpr std::size_t strip = 32;
  parallel_blocks(gram.rows, strip, [&](std::size_t left, std::size_t width) {
    const std::size_t end = left + width;
    Eigen::MatrixXd columns = Eigen::MatrixXd::Identity(end, end).rightCols(width);
    shifted.topLeftCorner(end, end).triangularView<Eigen::Lower>().transpose().solveInPlace(
        columns);
    for (std::size_t i = 0; i < end; ++i) {
      for (std::size_t j = 0; j < width; ++j)
        result(i, left + j) = static_cast<float>(columns(i, j));
    }
  });
  return result;
}

void solve_positive_definite(const_view a, view b) {
  const Eigen::MatrixXd solution =
      to_eigen(a).selfadjointView<Eigen::Upper>().llt().solve(to_eigen(b));
  for (std::size_t i = 0; i < b.rows; ++i) {
    for (std::size_t j = 0; j < b.columns; ++j) b(i, j) = static_cast<float>(solution(i, j));
  }
}

}  // namespace amil::ops
