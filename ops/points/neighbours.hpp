// Exact nearest rows, by cosine and by distance.
#pragma once

#include <cstdint>
#include <span>

#include "ops/dense/matrix.hpp"
#include "ops/dense/nearest.hpp"

namespace amil::ops {

// The given rows at unit length, so that inner products are cosines. A zero row stays zero.
matrix directions(const_view points, std::span<const std::uint32_t> rows);
matrix directions(const_view points);

// For each row its `k` nearest other rows, with the cosine as the score.
buffer<match> nearest_by_cosine(const_view points, std::size_t k);
// The same, with the squared Euclidean distance as the score.
buffer<match> nearest_by_distance(const_view points, std::size_t k);

}  // namespace amil::ops
