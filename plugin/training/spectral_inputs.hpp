// The spectral encoder's input, computed once: a vertex's own components beside those of its
// neighbourhood, weighted by the trust in the graph, and turned to their principal axes.
#pragma once

#include <span>

#include "ops/propagation.hpp"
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
  bool has_attributes() const { return job_.attributes.columns() > 0; }

  void fit(preparation& fitted);
  void apply();
  void hop(const ops::row_store& from, ops::row_store& to);
  void update_own(const std::function<void(std::size_t first, ops::view block)>& update);
  void diffuse_random_codes();
  void centre_codes();
  ops::affine_map fit_input_axes(std::span<const std::uint32_t> sample) const;
  void blend(ops::view views) const;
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
