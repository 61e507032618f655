// The inner-product decoder and its topology loss (Eq. 4 and 5). Each function returns this rank's
// share of the weighted loss, and adds to the gradients.
#pragma once

#include <functional>

#include "ops/dense/adam.hpp"
#include "ops/graph/graph.hpp"

namespace amil::nn {

// The cross entropy of sigmoid(Z Zᵀ) against A + I. Linked and unlinked pairs weigh one half each.
double exact_topology_loss(const ops::graph& g, ops::const_view z, float weight,
                           ops::view z_gradient, const std::function<void()>& poll);

struct rows_with_gradient {
  ops::const_view z;
  ops::view gradient;
};

// For embeddings of unit length, whose inner products are too small to be logits as they are.
struct sampled_decoder {
  static constexpr float temperature = 4;

  // centres[i] and partners[i] are linked. Every centre and every negative are taken as unlinked,
  // which makes the many negative pairs one matrix product. `weight` is that of one centre.
  double topology_loss(rows_with_gradient centres, rows_with_gradient partners,
                       rows_with_gradient negatives, float weight);

  ops::parameter bias;  // 1 × 1
};

}  // namespace amil::nn
