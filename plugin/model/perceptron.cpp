#include "plugin/model/perceptron.hpp"

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"

namespace amil::nn {
namespace {

using ops::store;
using ops::transposed;

void apply_layer(const perceptron::layer& layer, input_parts input, bool relu, ops::matrix& out) {
  const ops::matrix& weight = layer.weight.value;
  out.reshape(input.begin()->rows(), weight.columns());
  std::size_t column = 0;
  for (const ops::any_rows& part : input) {
    const bool last = &part + 1 == input.end();
    ops::multiply_rows(part, weight.row_range(column, part.columns()), out,
                       {.into = &part == input.begin() ? store::overwrite : store::add,
                        .bias = last ? layer.bias.value.row(0) : nullptr,
                        .relu = last && relu});
    column += part.columns();
  }
}

void pass_back(const perceptron::layer& layer, const ops::matrix& output_gradient,
               const ops::matrix& input, ops::matrix& input_gradient) {
  input_gradient.reshape(input.rows(), input.columns());
  ops::multiply(output_gradient, transposed(layer.weight.value), input_gradient,
                {.where_positive = input});
}

void add_layer_gradients(perceptron::layer& layer, input_parts input,
                         const ops::matrix& output_gradient) {
  std::size_t column = 0;
  for (const ops::any_rows& part : input) {
    ops::add_transposed_product(part, output_gradient,
                                layer.weight.gradient.row_range(column, part.columns()));
    column += part.columns();
  }
  ops::add_column_sums(output_gradient, layer.bias.gradient.row(0));
}

}  // namespace

void perceptron::forward(input_parts input, activations& seen) const {
  apply_layer(layers[0], input, true, seen.first);
  apply_layer(layers[1], {seen.first}, true, seen.second);
  apply_layer(layers[2], {seen.second}, false, seen.output);
}

void perceptron::backward(const activations& seen, activations& gradient) const {
  pass_back(layers[2], gradient.output, seen.second, gradient.second);
  pass_back(layers[1], gradient.second, seen.first, gradient.first);
}

void perceptron::add_parameter_gradients(input_parts input, const activations& seen,
                                         const activations& gradient) {
  add_layer_gradients(layers[0], input, gradient.first);
  add_layer_gradients(layers[1], {seen.first}, gradient.second);
  add_layer_gradients(layers[2], {seen.second}, gradient.output);
}

void perceptron::add_input_gradient(const activations& gradient, std::size_t first_column,
                                    ops::view input_gradient) const {
  const auto weight = layers[0].weight.value.row_range(first_column, input_gradient.columns);
  ops::multiply(gradient.first, transposed(weight), input_gradient, {.into = store::add});
}

}  // namespace amil::nn
