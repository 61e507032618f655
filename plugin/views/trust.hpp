// How far to rely on the edges, measured without labels.
//
// Call r the share of a leading axis of P that is signal: the reliability of a vertex's own
// attributes. The squared correlation of a vertex with its neighbours' sum is r times the
// reliability of that sum. So correlation² / r² compares what the neighbours know of a vertex with
// what its own attributes know, whatever the noise and the degree.
#pragma once

#include "ops/dense/row_store.hpp"
#include "ops/graph/graph.hpp"
#include "ops/graph/propagation.hpp"

namespace amil::training {

struct trust_estimate {
  double trust = 0;  // From 0 to 1.
  double reliability = 1;
};

// `p` has zeros for a vertex without attributes, and `hopped` is S · P.
trust_estimate estimate_trust(const ops::graph& g, const ops::propagation& s,
                              const ops::row_store& p, const ops::row_store& hopped,
                              std::size_t attributes, std::uint64_t seed);

}  // namespace amil::training
