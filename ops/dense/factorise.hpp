// Factorisations of small symmetric matrices. Only this file knows Eigen.
#pragma once

#include <vector>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

struct eigenpairs {
  std::vector<double> values;  // Falling.
  matrix vectors;              // As columns, each with its largest component positive.
};

// In single precision, like the sums that such a matrix comes from.
eigenpairs symmetric_eigenpairs(const_view symmetric);

// R⁻¹, where RᵀR = XᵀX, so that X R⁻¹ has orthonormal columns. A small shift lets X be singular,
// and leaves the directions that it lacks short.
matrix inverse_cholesky(const_view gram);

// b = a⁻¹ · b. Only the upper triangle of `a` is read.
void solve_positive_definite(const_view a, view b);

}  // namespace amil::ops
