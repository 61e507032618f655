#include "plugin/answers/recommend/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"
#include "plugin/answers/recommend/low_rank.hpp"

namespace amil::answers {

evidence::evidence(const subject& about, const amil_graph& g, ops::const_view embedding)
    : graph(g), effort(graph.vertices(), g.edges), dimensions(embedding.columns) {
  stage progress(about, "Factorising the graph", effort.hops);
  ops::matrix basis =
      singular_vectors(graph.neighbours, svd_rank, effort.hops, [&] { progress.advance(); });

  profiles.reshape(graph.vertices(), dimensions + svd_rank, ops::precision::half);
  ops::parallel_blocks(graph.vertices(), 256, [&](std::size_t first, std::size_t count) {
    ops::matrix block = ops::gathered(embedding, std::span(graph.original).subspan(first, count));
    ops::normalise_rows(block);
    profiles.write(first, 0, block);
    ops::scale(std::sqrt(static_cast<float>(graph.vertices())), basis.row_range(first, count));
    profiles.write(first, dimensions, basis.row_range(first, count));
  });

  const std::size_t share = ops::ceil_div(effort.pool, graph.of_type.size());
  for (const auto& members : graph.of_type) {
    std::copy_n(members.begin(), std::min(share, members.size()), std::back_inserter(svd_pool));
  }
  std::ranges::sort(svd_pool);
  svd_pool_rows = ops::gathered(basis, svd_pool);
}

// As sums of one row each, which fetch the rows ahead.
void evidence::read_profiles(std::span<const std::uint32_t> vertices, ops::matrix& out) const {
  ops::buffer<std::uint64_t> offsets(vertices.size() + 1);
  std::iota(offsets.begin(), offsets.end(), 0);
  out.reshape(vertices.size(), profiles.columns());
  profiles.sum_rows(
      {.begins = offsets.data(), .ends = offsets.data() + 1, .indices = vertices.data()}, out);
}

ops::matrix evidence::neighbour_profiles(std::span<const std::uint32_t> vertices) const {
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::uint32_t> indices;
  for (const std::uint32_t v : vertices) {
    const auto row = graph.neighbours.row(v);
    indices.insert(indices.end(), row.begin(), row.end());
    offsets.push_back(indices.size());
  }
  ops::matrix sums(vertices.size(), profiles.columns());
  profiles.sum_rows(
      {.begins = offsets.data(), .ends = offsets.data() + 1, .indices = indices.data()}, sums);
  return sums;
}

}  // namespace amil::answers
