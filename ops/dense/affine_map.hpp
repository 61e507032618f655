// y = x · weights + bias, and the ways in which such maps combine into one.
#pragma once

#include "ops/sparse/sparse.hpp"

namespace amil::ops {

struct affine_map {
  // Takes `count` of the inputs, from `first` on, and multiplies them by a gain.
  static affine_map selection(std::size_t inputs, std::size_t first, std::size_t count,
                              float gain = 1);

  void apply(const any_rows& x, view y) const {
    multiply_rows(x, weights, y, {.bias = bias.row(0)});
  }
  matrix operator()(const any_rows& x) const;

  // Multiplies each output by its gain.
  void scale(const float* gains);

  affine_map first_outputs(std::size_t count) const;
  // x → (this(x), other(x))
  affine_map along_with(const affine_map& other) const;
  // x → next(this(x))
  affine_map then(const affine_map& next) const;
  // (x₁, x₂) → (this(x₁), other(x₂))
  affine_map beside(const affine_map& other) const;
  // (x₁, x₂) → this(x₁) + other(x₂)
  affine_map plus(const affine_map& other) const;

  matrix weights;
  matrix bias;
};

}  // namespace amil::ops
