// The one loss that the default preset adds to the paper's. Without it, training forgets what the
// spectral start knew.
#pragma once

#include "ops/dense/rows.hpp"

namespace amil::nn {

// weight · Σ (1 − cos(z[i], start[i])), for rows of unit length.
inline double anchor_loss(ops::const_view z, ops::const_view start, float weight,
                          ops::view z_gradient) {
  ops::add(-weight, start, z_gradient);
  return weight * (static_cast<double>(z.rows) - ops::inner_product(z, start));
}

}  // namespace amil::nn
