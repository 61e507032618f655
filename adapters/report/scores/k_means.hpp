// k-means as scikit-learn runs it with n_init=10: greedy k-means++, then Lloyd's iterations.
#pragma once

#include <cstdint>

#include "adapters/report/scores/metrics.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::report {

// Each row's cluster; the largest is number 0. Past 32,768 rows the ten starts compete on a
// sample, and only the winner is refined on all rows.
// Throws std::invalid_argument unless there are from 1 to `points.rows` clusters.
groups k_means(ops::const_view points, std::size_t clusters, std::uint64_t seed);

}  // namespace amil::report
