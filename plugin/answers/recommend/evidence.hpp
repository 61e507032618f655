// All that the candidates' signals are read from: a graph, its embedding and its singular vectors.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/row_store.hpp"
#include "ops/points/points.hpp"
#include "plugin/answers/recommend/ranked_graph.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers::recommender {

// How much work one vertex's list may take. Small graphs can afford nearly exact scores, and large
// ones get a fixed allowance for each vertex and edge, so that time is linear whatever the hubs.
struct effort {
  explicit effort(const ops::graph& g);

  std::size_t visits;     // Edges that each step of a vertex's walks may follow.
  std::size_t pool;       // Vertices that a dense search compares it with.
  std::size_t shortlist;  // Candidates that each signal puts forward.
  bool svd;               // A few singular vectors say little of a graph that is large and sparse.
};

// The ranks at which the adjacency matrix is cut. No one of them suits all graphs.
constexpr std::array<std::size_t, 3> svd_ranks{16, 32, 64};
constexpr std::size_t svd_rank = svd_ranks.back();

struct evidence {
  evidence(const subject& about, const amil_graph& g, ops::const_view embedding,
           const recommender::effort& allowed);

  // Row i is the profile of vertices[i], its first part, or the sum of its neighbours' profiles.
  void read_profiles(std::span<const std::uint32_t> vertices, ops::view out) const;
  ops::matrix embedding_of(std::span<const std::uint32_t> vertices) const;
  ops::matrix neighbour_profiles(std::span<const std::uint32_t> vertices) const;
  // Positions in `vertices`, for each cell.
  ops::grouping by_cell(std::span<const std::uint32_t> vertices) const;
  // Starts to load what a candidate's signals will need. GCC drops a call that only prefetches.
  [[gnu::always_inline]] void fetch_ahead(std::uint32_t v) const {
    const std::byte* profile = profiles.bytes() + v * profiles.row_bytes();
    __builtin_prefetch(profile);
    __builtin_prefetch(profile + 64);
    __builtin_prefetch(&graph.original[v]);
    __builtin_prefetch(&graph.neighbour_degree[v]);
    __builtin_prefetch(&graph.neighbours.offsets[v]);
  }

  ranked_graph graph;
  recommender::effort effort;
  std::size_t dimensions;
  // A vertex's embedding at unit length, then any singular vectors' row times √vertices. They lie
  // side by side at half width, since fetching them is most of a candidate's cost.
  ops::row_store profiles;
  // The most popular vertices of each type, in rank order. Their rows are those of the singular
  // vectors or, without any, of the embedding, lengthened by their popularity.
  std::vector<std::uint32_t> hubs;
  ops::matrix hub_rows;
  // Each vertex's. A cell holds about `effort.pool` vertices of one type, or fewer.
  ops::buffer<std::uint32_t> cells;
  std::size_t cell_count = 0;
};

}  // namespace amil::answers::recommender
