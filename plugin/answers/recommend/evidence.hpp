// All that the candidates' signals are read from: a graph, its embedding and its singular vectors.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/row_store.hpp"
#include "plugin/answers/recommend/effort.hpp"
#include "plugin/answers/recommend/ranked_graph.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers {

// The ranks at which the adjacency matrix is cut. No one of them suits all graphs.
constexpr std::array<std::size_t, 3> svd_ranks{16, 32, 64};
constexpr std::size_t svd_rank = svd_ranks.back();

struct evidence {
  evidence(const subject& about, const amil_graph& g, ops::const_view embedding);

  // Row i is the profile of vertices[i], or the sum of the profiles of its neighbours.
  void read_profiles(std::span<const std::uint32_t> vertices, ops::matrix& out) const;
  ops::matrix neighbour_profiles(std::span<const std::uint32_t> vertices) const;

  ranked_graph graph;
  answers::effort effort;
  std::size_t dimensions;
  // A vertex's embedding at unit length, then its row of the singular vectors times √vertices. They
  // lie side by side at half width, since fetching them is most of a candidate's cost.
  ops::row_store profiles;
  // The most popular vertices of each type, in rank order: the SVD seldom favours any other.
  std::vector<std::uint32_t> svd_pool;
  ops::matrix svd_pool_rows;
};

}  // namespace amil::answers
