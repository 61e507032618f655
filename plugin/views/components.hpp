// From attributes of any kind and number to P: each vertex's principal components, at unit length.
// A vertex without attributes gets zeros.
#pragma once

#include "ops/dense/row_store.hpp"
#include "plugin/training/regime.hpp"

namespace amil::training {

// Estimates the columns' weights and the components, from a sample of the vertices.
void fit_components(const job& work, preparation& prepared);
void apply_components(const job& work, const preparation& prepared, ops::row_store& p);

}  // namespace amil::training
