// The cross entropy of sigmoid(Z Zᵀ) against A + I over all n² pairs, exactly.
//
// Every pair is first scored as unlinked, in tiles that stay in cache; the few linked pairs are
// then corrected along the edges. A tile above the diagonal also serves its mirror image.
#pragma once

#include <functional>

#include "ops/dense/matrix.hpp"
#include "ops/graph/graph.hpp"

namespace amil::ops {

struct pair_weights {
  float linked;
  float unlinked;
};

// Returns this rank's share of the loss, and adds the gradient of the whole loss at its rows.
// `poll` runs before each tile, and may throw.
double all_pairs_loss(const graph& g, const_view z, pair_weights weights, view gradient,
                      const std::function<void()>& poll);

}  // namespace amil::ops
