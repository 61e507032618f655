// The spectral encoder's input, computed once from three views of each vertex: its attributes, its
// neighbours' attributes, and its place in the graph.
#pragma once

#include "ops/graph/propagation.hpp"
#include "plugin/views/axes.hpp"
#include "plugin/views/known_vertices.hpp"

namespace amil::views {

class encoder_inputs {
 public:
  // `unfitted` is null, or is `prepared` and is to be estimated from this graph. If the job
  // remembers, this graph's vertices take the place of the known ones.
  encoder_inputs(const job& work, const preparation& prepared, preparation* unfitted,
                 std::shared_ptr<const known_vertices>& known);

  const view_sizes& sizes() const { return sizes_; }
  // The encoder's inputs, and after them the residual axes.
  const ops::row_store& rows() const { return own_; }
  const placement& placed() const { return placed_; }

  // Has encode(first row, block) write z. Then z = S · z, blended with z as far as the edges are
  // trusted, with long rows cut.
  void last_hop(ops::view z, const ops::row_store::block_visitor& encode);

 private:
  void fit(preparation& unfitted);
  void find_components(preparation* unfitted);
  void find_neighbourhood(preparation* unfitted);
  void weigh_structure(preparation& unfitted);
  void recall_structure(const known_vertices* known);
  // Fills in a block's views, with read(store, destination).
  template <class Read>
  void read_views(view_block& block, Read read) const;
  void project();

  const job& job_;
  const preparation& prepared_;
  view_sizes sizes_;
  ops::propagation s_;
  ops::precision precision_;
  ops::row_store own_;  // P, until the inputs take its place.
  ops::row_store neighbourhood_;
  ops::row_store structure_;
  placement placed_;
};

}  // namespace amil::views
