// From attributes of any kind and number to P: each vertex's principal components, at unit length.
#pragma once

#include "plugin/training/regime.hpp"

namespace amil::training {

// Estimates the columns' weights and the components into `prepared`, and writes P.
void fit_components(const job& work, preparation& prepared, ops::view p);
// Writes the same P from what was estimated before.
void apply_components(const job& work, const preparation& prepared, ops::view p);

// This rank's part of an evenly spread sample of the vertices, as local rows in ascending order.
std::vector<std::uint32_t> statistics_sample(const job& work, std::size_t size);

}  // namespace amil::training
