// Multiplication by S = D^-1/2 (A + I) D^-1/2, which is symmetric and so its own backward pass.
//
// The rows are first scaled by D^-1/2 into a table. The sum then needs no value for each edge,
// can run in place, and may read the table at half width, which halves what limits it: the
// traffic of random reads.
#pragma once

#include <cstddef>

#include "ops/graph.hpp"
#include "ops/halo.hpp"
#include "ops/matrix.hpp"

namespace amil::ops {

enum class precision {
  full,
  half  // Three digits, for values of about unit size. Sums stay in full precision.
};

class propagation {
 public:
  // Edge weights count in units of `unit_weight`, which is what each self loop weighs.
  propagation(const graph& g, double unit_weight, std::size_t rows_per_piece = halo::usual_piece);

  // out = S · x. They may be the same.
  void apply(const_view x, view out, precision reads = precision::full);

  float diagonal(std::size_t row) const { return inner_[row] * inner_[row]; }

  void release_table() { table_ = buffer<std::byte>(); }

 private:
  template <class Stored, class Scale, class Sum>
  void apply_as(const_view x, view out, Scale scale, Sum sum);

  halo halo_;
  float unit_weight_;
  buffer<float> inner_;  // D^-1/2
  buffer<float> outer_;  // The same over the unit weight.
  buffer<std::byte> table_;
};

}  // namespace amil::ops
