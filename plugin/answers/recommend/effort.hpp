// How much work one vertex's list may take. Small graphs can afford nearly exact scores, and large
// ones get a fixed allowance for each vertex and edge, so that time is linear whatever the hubs.
#pragma once

#include <algorithm>
#include <cstddef>

namespace amil::answers {

struct effort {
  effort(std::size_t vertices, std::size_t edges) {
    // What all vertices share: a few seconds of one core.
    constexpr std::size_t spare_visits = std::size_t{1} << 27;
    const std::size_t share = spare_visits / std::max<std::size_t>(vertices, 1);
    const std::size_t mean_degree = 2 * edges / std::max<std::size_t>(vertices, 1);
    visits = std::clamp<std::size_t>(share + 12 * mean_degree, 256, 16384);
    pool = std::clamp<std::size_t>(4 * share, 512, 32768);
    shortlist = std::clamp<std::size_t>(share / 32, 10, 40);
    hops = share < 1024 ? 3 : 8;
  }

  std::size_t visits;     // Edges that each step of a vertex's walks may follow.
  std::size_t pool;       // Vertices that a dense search compares it with.
  std::size_t shortlist;  // Candidates that each signal puts forward.
  std::size_t hops;       // Of the subspace iteration, over the whole graph.
};

}  // namespace amil::answers
