// Samples of vertices. None depends on the number of ranks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ops/graph/propagation.hpp"

namespace amil::views {

// One step's: uniform centres, so that every vertex counts equally whatever its degree, and a
// neighbour of each, drawn by weight.
//
// Slots 0 to size − 1 hold the centres, and the next `size` slots their partners. A vertex without
// neighbours is its own partner.
struct sample {
  sample() = default;
  sample(const ops::graph& g, std::size_t size, std::uint64_t seed, std::uint64_t epoch);

  // How many of this rank's slots are below `end`.
  std::size_t slots_below(std::size_t end) const;

  std::vector<std::uint32_t> slots;  // Those whose vertex this rank owns, in ascending order.
  std::vector<std::uint32_t> rows;   // Their local rows.
};

// Enough rows for any covariance or mean that the preparation needs.
constexpr std::size_t statistics_size = 32768;

// The same, within 128 MB.
constexpr std::size_t dense_sample_size(std::size_t columns) {
  return std::clamp<std::size_t>((std::size_t{32} << 20) / (columns + 1), 1024, statistics_size);
}

// Enough for a few dozen axes, and for a median.
constexpr std::size_t axes_sample_size = 16384;
constexpr std::size_t ritz_sample_size = 8192;
constexpr std::size_t quantile_sample_size = 4096;
constexpr std::size_t dense_quantile_size(std::size_t columns) {
  return std::min(quantile_sample_size, dense_sample_size(columns) / 8);
}

// Enough rows to meet the rare columns of a sparse table too.
constexpr std::size_t sparse_sample_size(std::size_t columns) {
  return std::max(4 * statistics_size, 16 * columns);
}

// This rank's part of a sample that is spread evenly over the ids, as ascending local rows.
std::vector<std::uint32_t> spread_sample(const ops::partition& vertices, std::size_t size,
                                         std::uint64_t seed);

// Keeps the given rows, which ascend, of the blocks that pass by.
ops::block_access sampler_of(std::span<const std::uint32_t> rows, ops::view kept);

// Up to `most` neighbours of each row, evenly spaced.
ops::csr some_neighbours(const ops::graph& g, std::span<const std::uint32_t> rows,
                         std::size_t most = 16);

// The median weight of a sample of the edges, or 1 without any.
float median_weight(const ops::graph& g);

// The reliability that a sample of `count` vertices shows, where it measured `value` ± `error`.
float shown_beyond_chance(double value, double error, double count);

}  // namespace amil::views
