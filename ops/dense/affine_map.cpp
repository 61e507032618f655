#include "ops/dense/affine_map.hpp"

#include "ops/dense/rows.hpp"

namespace amil::ops {
namespace {

// The second map reads the inputs from `top` on, and adds to the outputs from `left` on.
affine_map joined(const affine_map& first, const affine_map& second, std::size_t top,
                  std::size_t left) {
  const std::size_t outputs = left + second.weights.columns();
  affine_map both{matrix::zeros(top + second.weights.rows(), outputs), matrix::zeros(1, outputs)};
  const auto place = [&](const affine_map& part, std::size_t row, std::size_t from) {
    if (part.bias.empty()) return;
    const std::size_t width = part.bias.columns();
    copy(part.weights, both.weights.row_range(row, part.weights.rows()).column_range(from, width));
    add(1, part.bias, both.bias.column_range(from, width));
  };
  place(first, 0, 0);
  place(second, top, left);
  return both;
}

}  // namespace

affine_map affine_map::selection(std::size_t inputs, std::size_t first, std::size_t count,
                                 float gain) {
  affine_map map{matrix::zeros(inputs, count), matrix::zeros(1, count)};
  for (std::size_t j = 0; j < count; ++j) map.weights(first + j, j) = gain;
  return map;
}

matrix affine_map::operator()(const any_rows& x) const {
  matrix y(x.rows(), weights.columns());
  apply(x, y);
  return y;
}

void affine_map::scale(const float* gains) {
  scale_columns(gains, weights);
  scale_columns(gains, bias);
}

affine_map affine_map::first_outputs(std::size_t count) const {
  return {matrix(weights.column_range(0, count)), matrix(bias.column_range(0, count))};
}

affine_map affine_map::along_with(const affine_map& other) const {
  return joined(*this, other, 0, weights.columns());
}

affine_map affine_map::then(const affine_map& next) const {
  return {product(weights, next.weights), next(bias)};
}

affine_map affine_map::beside(const affine_map& other) const {
  return joined(*this, other, weights.rows(), weights.columns());
}

affine_map affine_map::plus(const affine_map& other) const {
  return joined(*this, other, weights.rows(), 0);
}

}  // namespace amil::ops
