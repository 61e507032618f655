// Both discriminators. The attribute discriminator D_NSG (§3.3) judges attributes x, and the
// mutual information discriminator D (§3.4) judges pairs (x, z): only their inputs differ.
#pragma once

#include "plugin/model/perceptron.hpp"

namespace amil::nn {

constexpr float as_real = 1;
constexpr float as_fake = 0;

struct discriminator {
  // A batch's way through the network, and back as far as the first layer.
  struct pass {
    perceptron::activations seen;
    perceptron::activations gradient;
  };

  // How far the rows are from passing for `label`, weighted: Eq. 6, 10 and 12.
  double forward(input_parts input, float label, float weight, pass& found) const;

  // The same for the rows' true label, which the discriminator learns from: Eq. 7 and 9.
  double learn(input_parts input, float label, float weight, pass& found);

  // Adds a pass's gradient at the input's columns from `first_column` on.
  void backward_to_input(const pass& found, std::size_t first_column,
                         ops::view input_gradient) const {
    network.add_input_gradient(found.gradient, first_column, input_gradient);
  }

  perceptron network;
};

}  // namespace amil::nn
