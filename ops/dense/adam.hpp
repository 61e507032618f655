// Adam (Kingma and Ba, 2015).
#pragma once

#include <cstdint>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

struct parameter {
  parameter() = default;
  parameter(std::size_t rows, std::size_t columns)
      : value(matrix::zeros(rows, columns)), gradient(value), moment1(value), moment2(value) {}

  matrix value;
  matrix gradient;  // Backward passes add to it.
  matrix moment1;
  matrix moment2;
};

struct adam {
  double rate = 0.001;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;

  // Takes step `number`, counting from 1, and zeroes the gradient.
  void step(parameter& p, std::uint64_t number) const;
};

}  // namespace amil::ops
