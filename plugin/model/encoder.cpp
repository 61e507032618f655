#include "plugin/model/encoder.hpp"

#include <algorithm>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"

namespace amil::nn {

// Eq. 2: two graph convolutions. Multiplying first keeps each aggregation narrow.
void encoder::forward(const ops::any_rows& x, ops::propagation* s, ops::view z,
                      workspace& work) const {
  work.hidden.reshape(x.rows(), w0.value.columns());
  ops::multiply_rows(x, w0.value, work.hidden, {.relu = s == nullptr});
  if (s != nullptr) {
    s->apply(work.hidden);
    ops::relu(work.hidden);
  }
  ops::multiply(work.hidden, w1.value, z);
  if (s != nullptr) s->apply(z);
}

void encoder::backward(const ops::any_rows& x, ops::propagation* s, ops::view z_gradient,
                       workspace& work) {
  if (s != nullptr) s->apply(z_gradient);
  ops::add_transposed_product(work.hidden, z_gradient, w1.gradient);
  work.hidden_gradient.reshape(work.hidden.rows(), work.hidden.columns());
  ops::multiply(z_gradient, ops::transposed(w1.value), work.hidden_gradient,
                {.where_positive = work.hidden});
  if (s != nullptr) s->apply(work.hidden_gradient);
  ops::add_transposed_product(x, work.hidden_gradient, w0.gradient);
}

void encoder::start_as_identity() {
  const std::size_t dimensions = w1.value.columns();
  ops::fill(w0.value, 0);
  ops::fill(w1.value, 0);
  for (std::size_t j = 0; j < std::min(dimensions, w0.value.rows()); ++j) {
    w0.value(j, j) = w1.value(j, j) = 1;
    w0.value(j, dimensions + j) = w1.value(dimensions + j, j) = -1;
  }
}

}  // namespace amil::nn
