// The negative sample generator G_NSG (§3.3): fake attributes x′ from latent vectors z′.
#pragma once

#include <vector>

#include "plugin/model/perceptron.hpp"

namespace amil::nn {

// The set that real attributes lie in, and so the one that the generator has to reach.
struct attribute_space {
  // A box: 1 for a column within [0, 1], and 2 for one within [−1, 1].
  const float* spans = nullptr;
  // Or else a sphere, on which z′ padded with zeros is already a plausible x′. The network then
  // only adds to it.
  float radius = 0;
};

struct generator {
  struct fakes {
    ops::const_view attributes() const { return seen.output; }

    perceptron::activations seen;
    std::vector<float> factors;
  };

  void forward(ops::const_view latent, attribute_space space, fakes& made) const;
  // From the gradient at the fake attributes, which is `gradient.output`.
  void backward(ops::const_view latent, attribute_space space, const fakes& made,
                perceptron::activations& gradient);

  perceptron network;
};

}  // namespace amil::nn
