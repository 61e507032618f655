// The spectral encoder's input, computed once: a vertex's own components plus those of its
// neighbourhood, each weighted by its merit, and turned to their principal axes.
#pragma once

#include "ops/graph/propagation.hpp"
#include "plugin/training/regime.hpp"

namespace amil::training {

class spectral_inputs {
 public:
  // `unfitted` is null, or is `prepared` and is to be estimated from this graph.
  spectral_inputs(const job& work, const preparation& prepared, preparation* unfitted);

  const ops::row_store& rows() const { return own_; }

  // z = S · z, blended with z as far as the edges are trusted. Frees the rows.
  void last_hop(ops::view z);

 private:
  void hop(const ops::row_store& from, ops::row_store& to);
  void measure_trust(preparation& unfitted) const;
  ops::affine_map fit_input_axes() const;
  void blend(ops::view own, ops::view neighbourhood) const;
  void project();

  const job& job_;
  spectral_sizes sizes_;
  const preparation& prepared_;
  ops::propagation s_;
  ops::precision precision_;
  ops::row_store own_;  // P, until the inputs take its place.
  ops::row_store neighbourhood_;
};

}  // namespace amil::training
