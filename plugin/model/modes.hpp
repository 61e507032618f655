// The default preset's latent vectors z′. The game pulls the embeddings towards the distribution of
// z′. Gaussian noise so pulls them into a featureless ball, and their own modes into clusters.
#pragma once

#include "ops/dense/matrix.hpp"

namespace amil::nn {

// One step of mean shift: for each row of `z`, the sum of its nearest rows in the pool.
ops::matrix nearest_modes(ops::const_view z, ops::const_view pool);

}  // namespace amil::nn
