// Link prediction: hide some edges, and see whether their ends still come out alike.
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>
#include <amil/c/ids.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "adapters/report/scores/metrics.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::report {

using vertex_pair = std::pair<std::uint32_t, std::uint32_t>;  // The smaller number first.

struct link_split {
  std::size_t vertices = 0;
  std::size_t edges = 0;  // Linked pairs, before any was held out.
  std::vector<vertex_pair> held_out;
  std::vector<vertex_pair> kept;
  // As many as are held out, and of the same types, drawn evenly from the pairs with no edge.
  std::vector<vertex_pair> unlinked;
  const amil_names* named_by = nullptr;
  amil_names_summary names{};

  // What training may see: every arc but those that join a held-out pair, in either direction.
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> targets;
  std::vector<float> weights;

  amil_arcs training_arcs() const;
  std::uint32_t type_of(std::size_t v) const { return names.type_count > 0 ? names.types[v] : 0; }
};

// Holds out `share` of the linked pairs of `arcs`, which are given as sources and targets.
// Throws std::invalid_argument if that leaves no edge to test, none to train on, or no unlinked
// pair.
link_split split_links(const amil_arcs& arcs, double share, std::uint64_t seed,
                       const amil_names_summary& names = {});

// Ranks the held-out pairs against the unlinked ones by their inner products.
ranking_scores score_links(ops::const_view embedding, const link_split& split);

}  // namespace amil::report
