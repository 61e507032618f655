// t-SNE's repulsion, summed over all pairs. In SIMD a pair costs a fraction of a cycle, so up to
// tens of thousands of points the exact sum is faster than walking a Barnes-Hut tree.
#pragma once

#include <cstddef>

#include "ops/dense/matrix.hpp"

namespace amil::report {

// Columns that one call handles: a whole number of vectors on every instruction set.
constexpr std::size_t repulsion_block = 64;

// Rows 0 and 1 of `positions` are the x and y of `points` points, padded to whole blocks.
// With q = 1 / (1 + distance²), fills one block of the rows of `sums` with Σ q² Δx, Σ q² Δy and
// Σ q, over all points, each point itself included.
void sum_repulsion(ops::const_view positions, std::size_t points, std::size_t first,
                   ops::view sums);

}  // namespace amil::report
