// The encoder E (§3.2): Z = S · relu(S X W0) · W1.
#pragma once

#include "ops/dense/adam.hpp"
#include "ops/graph/propagation.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::nn {

struct encoder {
  struct workspace {
    ops::matrix hidden;
    ops::matrix hidden_gradient;
  };

  // A null `s` leaves both hops out, for rows whose hops were taken beforehand. Any batch of such
  // rows can be encoded alone.
  void forward(const ops::any_rows& x, ops::propagation* s, ops::view z, workspace& work) const;
  // Adds to the weights' gradients, and uses up `z_gradient`.
  void backward(const ops::any_rows& x, ops::propagation* s, ops::view z_gradient, workspace& work);

  // W0 = [I, −I] and W1 = [I; −I]. As relu(x) − relu(−x) = x, Z starts as X's first columns.
  void start_as_identity();

  ops::parameter w0;  // inputs × hidden
  ops::parameter w1;  // hidden × dimensions
};

}  // namespace amil::nn
