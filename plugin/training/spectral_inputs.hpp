// The spectral encoder's input, computed once: a vertex's own components beside those of its
// neighbourhood, weighted by the trust in the graph, and turned to their principal axes.
#pragma once

#include "ops/propagation.hpp"
#include "plugin/training/regime.hpp"

namespace amil::training {

class spectral_inputs {
 public:
  // Estimates the model's preparation, if it has none yet.
  spectral_inputs(const job& work, state& model);

  ops::const_view rows() const { return views_.column_range(0, sizes_.inputs); }

  // Frees the rows, and takes the hop that follows the encoder.
  void finish_embedding(ops::view z);

 private:
  ops::view own() { return views_.column_range(0, sizes_.components); }
  ops::view neighbourhood() { return views_.column_range(sizes_.components, sizes_.components); }
  void hop(ops::const_view from, ops::view to);
  void embed_structure();
  void fit();
  void apply();
  void blend(ops::view views) const;
  void project();

  const job& job_;
  spectral_sizes sizes_;
  std::shared_ptr<const preparation> prepared_;
  ops::propagation s_;
  ops::matrix views_;  // The own view and the neighbourhood's; then the inputs, in their place.
};

}  // namespace amil::training
