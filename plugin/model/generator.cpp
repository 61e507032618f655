#include "plugin/model/generator.hpp"

#include "ops/dense/rows.hpp"

namespace amil::nn {

void generator::forward(ops::const_view latent, attribute_space space, fakes& made) const {
  network.forward({latent}, made.seen);
  ops::matrix& x = made.seen.output;
  if (space.radius == 0) return ops::squash(x, space.spans);
  ops::add(1, latent, x.column_range(0, latent.columns));
  made.factors.resize(x.rows());
  ops::normalise_rows(x, space.radius, made.factors.data());
}

void generator::backward(ops::const_view latent, attribute_space space, const fakes& made,
                         perceptron::activations& gradient) {
  if (space.radius == 0) {
    ops::squash_backward(made.attributes(), space.spans, gradient.output);
  } else {
    ops::normalise_rows_backward(made.attributes(), made.factors.data(), gradient.output);
  }
  network.backward(made.seen, gradient);
  network.add_parameter_gradients({latent}, made.seen, gradient);
}

}  // namespace amil::nn
