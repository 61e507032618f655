// The three-layer network that the generator and both discriminators are made of (§4.1).
#pragma once

#include <array>
#include <initializer_list>

#include "ops/dense/adam.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::nn {

// The concatenation of these, column-wise. It is never formed, so a sparse part stays sparse.
using input_parts = std::initializer_list<ops::any_rows>;

struct perceptron {
  struct layer {
    ops::parameter weight;  // inputs × outputs
    ops::parameter bias;    // 1 × outputs
  };

  // One batch's way through the network, or the gradients on its way back.
  struct activations {
    ops::matrix first;
    ops::matrix second;
    ops::matrix output;
  };

  void forward(input_parts input, activations& seen) const;
  // Fills in `gradient`, from its output down to its first layer.
  void backward(const activations& seen, activations& gradient) const;

  // After `backward`. Callers pay only for the gradients that they use.
  void add_parameter_gradients(input_parts input, const activations& seen,
                               const activations& gradient);
  void add_input_gradient(const activations& gradient, std::size_t first_column,
                          ops::view input_gradient) const;

  std::array<layer, 3> layers;
};

}  // namespace amil::nn
