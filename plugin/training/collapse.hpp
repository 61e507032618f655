// The last guard against a useless embedding with a good status.
#pragma once

#include "ops/dense/matrix.hpp"
#include "ops/graph/graph.hpp"

namespace amil::training {

// Throws if most linked vertices share one row although their neighbours differ.
void check_not_collapsed(const ops::graph& g, ops::const_view embedding);

}  // namespace amil::training
