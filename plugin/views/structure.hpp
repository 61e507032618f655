// P for a graph without attributes: each vertex's value in the graph's smoothest signals, found by
// subspace iteration on S. It depends on the graph alone, so a model need not store it.
#pragma once

#include <functional>

#include "ops/dense/row_store.hpp"
#include "ops/ranks/partition.hpp"

namespace amil::training {

// Writes the first `columns` columns of `p`. `hop` multiplies them by S.
void structure_components(const ops::partition& vertices, std::size_t columns,
                          const std::function<void()>& hop, ops::row_store& p);

}  // namespace amil::training
