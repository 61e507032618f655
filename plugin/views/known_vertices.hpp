// The structure belongs to the training graph's vertices, so a model keeps their rows. In another
// graph a known vertex keeps its row, and a new one gets its neighbours'.
#pragma once

#include <cstdint>
#include <memory>

#include "ops/graph/propagation.hpp"
#include "plugin/views/job.hpp"

namespace amil::views {

// Of all ranks.
struct known_vertices {
  ops::buffer<std::uint64_t> keys;
  ops::row_store structure;
  std::uint64_t graph_fingerprint = 0;
  float smoothness = 0;  // The mean cosine over the edges.
};

std::shared_ptr<const known_vertices> remember(const amil_graph& g, std::uint64_t fingerprint,
                                               ops::row_store structure);

// Counts over all ranks.
struct placement {
  std::uint64_t known = 0;
  std::uint64_t unplaced = 0;  // They have edges, but no path to a known vertex.
};

// Fills `t`, with zeros for a vertex that it cannot place. Row numbers of a stranger's graph pass
// for known ids, so no vertex counts as known unless the kept rows are smooth on the given edges.
placement place_vertices(const job& work, std::uint64_t fingerprint, const known_vertices* known,
                         ops::propagation& s, ops::row_store& t);

}  // namespace amil::views
