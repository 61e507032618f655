// Preparation that the methods on an embedding's rows share.
#pragma once

#include <cstdint>
#include <vector>

#include "ops/matrix.hpp"
#include "ops/random.hpp"

namespace amil::analysis {

// At most `count` different numbers below `total`, in random order.
std::vector<std::uint32_t> random_sample(std::size_t total, std::size_t count,
                                         const ops::random_stream& random);

struct spread {
  std::vector<double> mean;
  double variance = 0;  // The mean squared distance from the mean.
};

spread spread_of(ops::const_view points);

// The same shape, centred and with a variance of 1. Distances then survive being computed from
// inner products in single precision, whatever the units were.
ops::matrix standardised(ops::const_view points);

std::vector<float> squared_lengths(ops::const_view points);

}  // namespace amil::analysis
