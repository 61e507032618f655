// The first view. From attributes of any kind and number to P: each vertex's principal components,
// at unit length. A vertex without attributes gets zeros.
#pragma once

#include "ops/dense/row_store.hpp"
#include "plugin/views/row_weigher.hpp"

namespace amil::views {

// Every row, on scales that are estimated from these very rows.
weighted_rows weigh_all(const job& work);

// Estimates the columns' scales, the components and their reliability, from samples.
void fit_components(const job& work, preparation& prepared);
void apply_components(const job& work, const preparation& prepared, ops::row_store& p);

}  // namespace amil::views
