#include "plugin/model/discriminator.hpp"

#include <utility>

#include "ops/rows.hpp"

namespace amil::nn {
namespace {

double judge(const perceptron& network, input_parts input, float target, float weight,
             discriminator::workspace& work) {
  network.forward(input, work.seen);
  std::swap(work.seen.output, work.gradient.output);  // The logits become their gradient.
  const double loss = ops::logistic_loss(work.gradient.output, target, weight);
  network.backward(work.seen, work.gradient);
  return loss;
}

}  // namespace

double discriminator::learn(input_parts input, float truth, float weight, workspace& work) {
  const double loss = judge(network, input, truth, weight, work);
  network.add_parameter_gradients(input, work.seen, work.gradient);
  return loss;
}

double discriminator::be_fooled(input_parts input, float disguise, float weight,
                                std::size_t first_column, ops::view input_gradient,
                                workspace& work) const {
  const double loss = judge(network, input, disguise, weight, work);
  network.add_input_gradient(work.gradient, first_column, input_gradient);
  return loss;
}

}  // namespace amil::nn
