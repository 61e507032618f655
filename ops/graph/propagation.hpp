// Multiplication by S = D^-1/2 (A + I) D^-1/2, which is symmetric and so its own backward pass.
//
// A panel of columns is first scaled by D^-1/2 into a table. The sum then needs no value for each
// edge, can run in place, and may read the table at half or a quarter of the width. That cuts what
// limits it: the traffic of random reads. Sums are always in full precision.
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

// How much an edge of weight w counts, where a self loop counts 1.
struct weight_scale {
  double unit = 1;
  bool logarithmic = false;  // log₂(1 + w / unit), in place of w / unit.
};

// gain · (S − root), one factor of a polynomial in S.
struct linear_factor {
  float root = 0;
  float gain = 1;
};

// One of several hops in a row.
struct hop {
  // Receives each block of the result. The next hop takes the block as this leaves it.
  block_access then{};
  linear_factor factor{};
};

class propagation {
 public:
  propagation(const graph& g, weight_scale weights, std::size_t rows_per_piece = halo::usual_piece);

  // From now on, D has this many mean degrees added to it.
  void regularise(double mean_degrees);

  // Takes the hops from what `read` gives, which the last hop may overwrite. In between, the rows
  // go from table to table.
  void apply(std::size_t columns, const block_access& read, const std::vector<hop>& hops,
             precision table);
  // x = S · x
  void apply(view x) { apply(x.columns, reader_of(x), {{blender_of(x, 1, 0)}}, precision::full); }

  float diagonal(std::size_t row) const { return inner_[row] * inner_[row]; }

  // The diagonal of S², at the given rows. Every rank must call it.
  std::vector<float> two_hop_returns(std::span<const std::uint32_t> rows) const;
  // Of a vertex whose degree, and whose neighbours', is the mean.
  double typical_row_sum() const { return (1 + mean_degree_) / (1 + mean_degree_ + regulariser_); }

  // Whether `read` and the hops see whole rows.
  bool takes_at_once(std::size_t columns, precision table) const {
    return columns <= panel_columns(table, halo_.rounds() > 1);
  }

  // Narrow panels keep the table small. Sums that wait for later rounds make that matter more.
  static constexpr std::size_t panel_columns(precision table, bool several_rounds) {
    return table == precision::full ? 128 : table == precision::half && several_rounds ? 32 : 64;
  }

 private:
  const float* weights_of(std::size_t round) const;
  void sum_round(std::size_t round, std::size_t left, std::size_t columns, linear_factor factor,
                 const block_access& write);

  halo halo_;
  std::vector<buffer<float>> logarithms_;  // For each round, in place of its edges' weights.
  float unit_weight_;                      // Of the weights in use.
  buffer<float> degrees_;
  double mean_degree_ = 0;  // Of the vertices that have an edge.
  double regulariser_ = 0;
  buffer<float> inner_;  // D^-1/2
  row_store table_;
  row_store next_table_;
  matrix unfinished_;
};

}  // namespace amil::ops
