#include "plugin/model/discriminator.hpp"

#include <utility>

#include "ops/dense/rows.hpp"

namespace amil::nn {

double discriminator::forward(input_parts input, float label, float weight, pass& found) const {
  network.forward(input, found.seen);
  std::swap(found.seen.output, found.gradient.output);  // The logits become their gradient.
  const double loss = ops::logistic_loss(found.gradient.output, label, weight);
  network.backward(found.seen, found.gradient);
  return loss;
}

double discriminator::learn(input_parts input, float label, float weight, pass& found) {
  const double loss = forward(input, label, weight, found);
  network.add_parameter_gradients(input, found.seen, found.gradient);
  return loss;
}

}  // namespace amil::nn
