// Both discriminators. The attribute discriminator D_NSG (§3.3) judges attributes x, and the
// mutual information discriminator D (§3.4) judges pairs (x, z): only their inputs differ.
#pragma once

#include "plugin/model/perceptron.hpp"

namespace amil::nn {

constexpr float as_real = 1;
constexpr float as_fake = 0;

struct discriminator {
  struct workspace {
    perceptron::activations seen;
    perceptron::activations gradient;
  };

  // One term of Eq. 7 or 9: learns to give the rows their true label. Returns the weighted loss.
  double learn(input_parts input, float truth, float weight, workspace& work);

  // Eq. 6, 10 or 12: how far the rows are from passing for `disguise`. Adds the gradient at the
  // input's columns from `first_column` on, and leaves the discriminator's own alone.
  double be_fooled(input_parts input, float disguise, float weight, std::size_t first_column,
                   ops::view input_gradient, workspace& work) const;

  perceptron network;
};

}  // namespace amil::nn
