// The third view: each vertex's values in the graph's smoothest signals, found by subspace
// iteration on (D + τ)^-1/2 (A + I) (D + τ)^-1/2.
//
// Like the attributes, it is judged by whether it reproduces itself. A few vertices are held out of
// the iteration, and two neighbours of one should come out alike all the same.
#pragma once

#include "ops/graph/propagation.hpp"
#include "plugin/views/job.hpp"
#include "plugin/views/preparation.hpp"

namespace amil::views {

// Fills `t` with rows of unit length, and returns their reliability. The iteration may start near
// `start`, which may have fewer columns or none, and depends on no seed.
float find_structure(const job& work, const preparation& prepared, ops::propagation& s,
                     const ops::row_store& start, ops::row_store& t);

}  // namespace amil::views
