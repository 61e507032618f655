// Principal component analysis of rows that are shared out over ranks.
//
// A few axes of many are found by randomised subspace iteration (Halko, Martinsson and Tropp,
// 2011). It runs on the covariance where that is cheap to form, and else on the rows themselves, at
// a cost that is linear in their entries. The mean is taken off in the products, so sparse rows
// stay sparse.
#pragma once

#include <vector>

#include "ops/dense/factorise.hpp"
#include "ops/dense/moments.hpp"
#include "ops/runtime/random.hpp"

namespace amil::ops {

struct principal_components {
  // To centred coordinates, by falling variance. Axes beyond the matrix's rank are zero.
  affine_map projection;
  std::vector<double> variances;
};

// Subtracts the mean of all ranks' rows, and returns it. Rows of zeros in `x`, of which `y` is an
// image, stand for missing data: they are left out, and stay zero.
matrix centre_columns(view y, const any_rows& x, const ranks& team);

// y[i] −= mean, wherever x[i] is not all zeros.
void subtract_from_non_zero_rows(const_view mean, const any_rows& x, view y);

// xᵀ · y over all ranks, divided by the number of x's rows that are not all zeros.
matrix mean_product(const any_rows& x, const_view y, const ranks& team);

// Ranks on unlike CPUs round differently, and could each choose other axes of equal variance.
void adopt_first_ranks(eigenpairs& pairs, const ranks& team);

// Leaves out rows of zeros likewise. Every rank gets the same result.
principal_components principal_axes(const any_rows& x, std::size_t count, const ranks& team,
                                    const random_stream& random);
principal_components principal_axes(const moments& x, std::size_t count, const ranks& team,
                                    const random_stream& random);
// Whether the first of those would form the covariance, as the faster way.
bool goes_by_covariance(const any_rows& x, std::size_t count, const ranks& team);
// From axes that are near already, such as those of fewer rows.
principal_components refined_axes(const any_rows& x, matrix start, int steps, const ranks& team);

}  // namespace amil::ops
