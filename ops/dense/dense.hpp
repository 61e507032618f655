// Dense products: fixed tiles on TBB, each one a single-threaded oneDNN call.
#pragma once

#include <algorithm>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

// A matrix or its transpose.
struct factor {
  factor(const_view given) : values(given) {}
  factor(view given) : values(given) {}
  factor(const matrix& given) : values(given.all()) {}

  std::size_t rows() const { return is_transposed ? values.columns : values.rows; }
  std::size_t columns() const { return is_transposed ? values.rows : values.columns; }

  const_view values;
  bool is_transposed = false;
};

inline factor transposed(factor a) {
  a.is_transposed = !a.is_transposed;
  return a;
}

enum class store { overwrite, add };

// How a product ends, while its tile is still in cache. The steps run in this order.
struct finish {
  store into = store::overwrite;
  const float* bias = nullptr;
  bool relu = false;
  const_view where_positive = {};  // If given, zeroes the rest: the way back through a ReLU.
};

// c = a · b
void multiply(factor a, factor b, view c, const finish& then = {});

inline matrix product(factor a, factor b) {
  matrix c(a.rows(), b.columns());
  multiply(a, b, c);
  return c;
}

// Rows in a block for callers that take each block through several steps while it is in cache.
constexpr std::size_t rows_per_product(std::size_t columns) {
  return std::clamp<std::size_t>((std::size_t{1} << 20) / (columns + 1), 1, 256);
}

// x = x · square
void multiply_in_place(view x, const_view square);

// c = a · b on the calling thread alone, for callers that cut their own tiles.
void multiply_tile(factor a, factor b, view c, const finish& then = {});

// oneDNN generates its kernels on first use, which takes 20 ms. Call this beside other work.
void warm_up_products();

}  // namespace amil::ops
