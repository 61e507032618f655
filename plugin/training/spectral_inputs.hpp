// The spectral encoder's input, computed once: a vertex's own components beside those of its
// neighbourhood, weighted by the trust in the graph, and turned to their principal axes.
#pragma once

#include <span>

#include "ops/propagation.hpp"
#include "plugin/training/regime.hpp"
#include "plugin/training/trust.hpp"

namespace amil::training {

class spectral_inputs {
 public:
  // `unfitted` is null, or is `prepared` and is to be estimated from this graph.
  spectral_inputs(const job& work, const preparation& prepared, preparation* unfitted);

  ops::const_view rows() const { return views_.column_range(0, sizes_.inputs); }

  // z = S · z, blended with z as far as the edges are trusted. Overwrites the rows.
  void last_hop(ops::view z);

 private:
  ops::view own() { return views_.column_range(0, sizes_.components); }
  ops::view neighbourhood() { return views_.column_range(sizes_.components, sizes_.components); }
  bool has_attributes() const { return job_.attributes.columns() > 0; }

  void fit(preparation& fitted);
  void apply();
  void hop(ops::const_view from, ops::view to);
  void diffuse_random_codes();
  void centre_codes();
  trust_estimate measure_trust(std::span<const std::uint32_t> sample);
  ops::affine_map fit_input_axes(std::span<const std::uint32_t> sample) const;
  void blend(ops::view views) const;
  void project();

  const job& job_;
  spectral_sizes sizes_;
  const preparation& prepared_;
  ops::propagation s_;
  ops::matrix views_;  // The own view and the neighbourhood's; then the inputs, in their place.
};

}  // namespace amil::training
