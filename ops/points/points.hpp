// Preparation that the methods on an embedding's rows share.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/matrix.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/runtime/random.hpp"

namespace amil::ops {

// task(i) for each index, where one index is too little work for a task of its own.
template <class Task>
void for_each_index(std::size_t total, const Task& task) {
  parallel_blocks(total, 4096, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) task(i);
  });
}

double precise_dot(const float* a, const float* b, std::size_t count);

// At most `count` different numbers below `total`, in random order.
std::vector<std::uint32_t> random_sample(std::size_t total, std::size_t count,
                                         const random_stream& random);

// Positions in a list of numbers, sorted by those numbers.
struct grouping {
  std::span<const std::uint32_t> operator[](std::size_t group) const {
    return {rows.data() + starts[group], rows.data() + starts[group + 1]};
  }

  std::vector<std::size_t> starts;
  std::vector<std::uint32_t> rows;  // Ascending within a group.
};

grouping grouped(std::span<const std::uint32_t> group_of_row, std::size_t groups);

struct spread {
  std::vector<double> mean;
  double variance = 0;  // The mean squared distance from the mean.
};

spread spread_of(const_view points);

// The same shape, centred and with a variance of 1. Distances then survive being computed from
// inner products in single precision, whatever the units were.
matrix standardised(const_view points);

std::vector<float> squared_lengths(const_view points);

}  // namespace amil::ops
