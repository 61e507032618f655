// k-means as scikit-learn runs it with n_init=10: greedy k-means++, then Lloyd's iterations.
// Large problems get fewer starts and iterations, so that the time stays in seconds.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

struct k_means_plan {
  std::size_t clusters = 1;
  std::uint64_t seed = 0;
  std::size_t starts = 10;
  std::size_t iterations = 300;
  // The starts compete on a sample, and only the winner is refined on all rows.
  std::size_t sample = 32768;
  std::size_t sample_per_cluster = 16;
  std::size_t refinements = 20;
  // Hears of each further share of the work, from any thread, and may throw to end it.
  std::function<void(double)> advance = [](double) {};
};

struct clusters {
  matrix centres;  // By falling size. The last have no member if too few rows differ.
  std::vector<std::size_t> sizes;
  std::vector<std::uint32_t> of_row;
  std::vector<float> distances;  // Squared, from each row to its centre.
};

// The points must be of about unit size, as `standardised` makes them, and no fewer than the
// clusters.
clusters k_means(const_view points, const k_means_plan& plan);

}  // namespace amil::ops
