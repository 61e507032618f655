// The two losses that the default preset adds to the paper's, for embeddings of unit length.
#pragma once

#include "ops/matrix.hpp"

namespace amil::nn {

// weight · Σ (1 − cos(z[i], targets[i])), with the targets held constant. The anchor pulls towards
// the spectral start, and sharpening towards the nearest mode.
double pull_loss(ops::const_view z, ops::const_view targets, float weight, ops::view z_gradient);

// One step of mean shift: for each row, the direction of its nearest rows in the pool.
void find_modes(ops::const_view z, ops::const_view pool, ops::matrix& modes);

}  // namespace amil::nn
