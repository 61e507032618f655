// Exact top-k search by inner product, in tiles: no queries × pool matrix exists at any time.
#pragma once

#include <cstdint>
#include <optional>

#include "ops/dense/matrix.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::ops {

struct match {
  float score;
  std::uint32_t row;
};

// For each query its `k` best rows of the pool, best first; of equal scores the lower row wins.
// If the queries are the pool's rows from `own_first` on, none matches itself.
// The pool must have `k` rows to offer.
buffer<match> nearest(const_view queries, const_view pool, std::size_t k,
                      std::optional<std::size_t> own_first = std::nullopt);

}  // namespace amil::ops
