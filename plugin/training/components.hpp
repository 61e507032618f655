// From attributes of any kind and number to P: each vertex's principal components, at unit length.
// A vertex without attributes gets zeros.
#pragma once

#include "ops/row_store.hpp"
#include "plugin/training/regime.hpp"

namespace amil::training {

// Estimates the columns' weights and the components into `prepared`, and writes P.
void fit_components(const job& work, preparation& prepared, ops::row_store& p);
// Writes the same P from what was estimated before.
void apply_components(const job& work, const preparation& prepared, ops::row_store& p);

}  // namespace amil::training
