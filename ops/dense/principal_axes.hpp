// Principal component analysis of rows that are shared out over ranks.
//
// A narrow matrix gets its exact covariance. A wide or sparse one gets randomised subspace
// iteration (Halko, Martinsson and Tropp, 2011), whose cost is linear in the number of columns.
// The mean is taken off in the products, so sparse rows stay sparse.
#pragma once

#include <vector>

#include "ops/ranks/ranks.hpp"
#include "ops/runtime/random.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::ops {

// y = x · weights + bias
struct affine_map {
  void apply(const any_rows& x, view y) const {
    multiply_rows(x, weights, y, {.bias = bias.row(0)});
  }

  matrix weights;
  matrix bias;
};

struct principal_components {
  // To centred coordinates, by falling variance. Axes beyond the matrix's rank are zero.
  affine_map projection;
  std::vector<double> variances;
};

// Subtracts the mean of all ranks' rows, and returns it. Rows of zeros in `x`, of which `y` is an
// image, stand for missing data: they are left out, and stay zero.
matrix centre_columns(view y, const any_rows& x, const ranks& team);

// Leaves out rows of zeros likewise. Every rank gets the same result.
principal_components principal_axes(const any_rows& x, std::size_t count, const ranks& team,
                                    const random_stream& random);

}  // namespace amil::ops
