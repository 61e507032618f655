// Multiplication by S = D^-1/2 (A + I) D^-1/2, which is symmetric and so its own backward pass.
//
// A panel of columns is first scaled by D^-1/2 into a table. The sum then needs no value for each
// edge, can run in place, and may read the table at half width, which halves what limits it: the
// traffic of random reads. Sums are always in full precision.
#pragma once

#include <cstddef>
#include <functional>

#include "ops/dense/row_store.hpp"
#include "ops/graph/graph.hpp"
#include "ops/graph/halo.hpp"

namespace amil::ops {

// Fills, or receives, the block of a matrix whose corner is (top, left). Runs on several threads.
using block_access = std::function<void(std::size_t top, std::size_t left, view block)>;

inline block_access reader_of(const row_store& x) { return std::bind_front(&row_store::read, &x); }
inline block_access writer_of(row_store& x) {
  return [&x](std::size_t top, std::size_t left, view block) { x.write(top, left, block); };
}
block_access reader_of(const_view x);
// x = a · block + b · x
block_access blender_of(view x, float a, float b);

class propagation {
 public:
  // Edge weights count in units of `unit_weight`, which is what each self loop weighs.
  propagation(const graph& g, double unit_weight, std::size_t rows_per_piece = halo::usual_piece);

  // Hands S · x to `write`, where x is what `read` gives. They may be one matrix.
  void apply(std::size_t columns, const block_access& read, const block_access& write,
             precision table);
  // x = S · x
  void apply(view x) { apply(x.columns, reader_of(x), blender_of(x, 1, 0), precision::full); }

  float diagonal(std::size_t row) const { return inner_[row] * inner_[row]; }

  // Frees the buffers, until the next `apply`.
  void release();

  // Narrow panels keep the table small. Sums that wait for later rounds make that matter more.
  static constexpr std::size_t panel_columns(precision table, bool several_rounds) {
    return table == precision::full ? 128 : several_rounds ? 32 : 64;
  }

 private:
  void sum_round(std::size_t round, std::size_t left, std::size_t columns,
                 const block_access& write);

  halo halo_;
  float unit_weight_;
  buffer<float> inner_;  // D^-1/2
  buffer<float> outer_;  // The same over the unit weight.
  row_store table_;
  matrix unfinished_;
};

}  // namespace amil::ops
