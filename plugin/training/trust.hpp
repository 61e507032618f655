// How far to rely on the edges, measured without labels.
//
// On a leading axis of P, the share of the variance above the noise floor is the reliability r of
// a vertex's own attributes. The squared correlation of a vertex with its neighbours is r times
// the neighbours' reliability. So correlation² / r² compares what the neighbours know of a vertex
// with what its own attributes know, whatever the noise and the degree.
#pragma once

#include "ops/matrix.hpp"
#include "ops/ranks.hpp"

namespace amil::training {

struct trust_estimate {
  double trust = 0;        // From 0 to 1.
  double reliability = 1;  // The root mean square of r.
};

// Row i of `own` is a sampled vertex's P, and row i of `neighbours` the direction of its
// neighbours' sum.
trust_estimate estimate_trust(ops::const_view own, ops::const_view neighbours,
                              const ops::ranks& team);

}  // namespace amil::training
