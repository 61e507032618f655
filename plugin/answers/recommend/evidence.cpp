#include "plugin/answers/recommend/evidence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"
#include "plugin/answers/recommend/halving_tree.hpp"
#include "plugin/answers/recommend/low_rank.hpp"

namespace amil::answers::recommender {

effort::effort(const ops::graph& g) {
  constexpr std::size_t spare_visits = std::size_t{1} << 26;  // A few seconds of one core.
  constexpr std::size_t visits_per_neighbour = 8;
  const std::size_t vertices = std::max<std::size_t>(g.vertices.local(), 1);
  const std::size_t spare = spare_visits / vertices;
  visits =
      std::clamp<std::size_t>(spare + visits_per_neighbour * 2 * g.edges / vertices, 192, 16384);
  pool = std::clamp<std::size_t>(4 * spare, 256, 32768);
  shortlist = std::clamp<std::size_t>(visits / 40, 5, 40);
  svd = visits >= 512;
}

evidence::evidence(const subject& about, const amil_graph& g, ops::const_view embedding,
                   const recommender::effort& allowed)
    : graph(g), effort(allowed), dimensions(embedding.columns) {
  ops::matrix basis;
  if (effort.svd) basis = singular_vectors(about, graph.neighbours, svd_rank);
  ops::scale(std::sqrt(static_cast<float>(graph.vertices())), basis);
  profiles.reshape(graph.vertices(), dimensions + basis.columns(), ops::precision::half);
  ops::parallel_blocks(graph.vertices(), 256, [&](std::size_t first, std::size_t count) {
    ops::matrix block = ops::gathered(embedding, std::span(graph.original).subspan(first, count));
    ops::normalise_rows(block);
    profiles.write(first, 0, block);
    if (effort.svd) profiles.write(first, dimensions, basis.row_range(first, count));
  });

  cells.resize(graph.vertices());
  for (const auto& members : graph.of_type) {
    const std::size_t count = std::bit_ceil(ops::ceil_div(members.size(), effort.pool));
    place_in_cells(profiles, dimensions, members, cell_count, count, cells);
    cell_count += count;
  }

  const std::size_t share = ops::ceil_div(effort.pool, graph.of_type.size());
  for (const auto& members : graph.of_type) {
    std::copy_n(members.begin(), std::min(share, members.size()), std::back_inserter(hubs));
  }
  std::ranges::sort(hubs);
  hub_rows = effort.svd ? ops::gathered(basis, hubs) : embedding_of(hubs);
  for (std::size_t i = 0; i < hubs.size() && !effort.svd; ++i) {
    // A search then goes by degree × cosine⁴.
    ops::scale(1 / std::sqrt(graph.damping[hubs[i]]), hub_rows.row_range(i, 1));
  }
}

ops::grouping evidence::by_cell(std::span<const std::uint32_t> vertices) const {
  std::vector<std::uint32_t> own(vertices.size());
  std::ranges::transform(vertices, own.begin(), [&](std::uint32_t v) { return cells[v]; });
  return ops::grouped(own, cell_count);
}

// As sums of one row each, which fetch the rows ahead.
void evidence::read_profiles(std::span<const std::uint32_t> vertices, ops::view out) const {
  std::vector<std::uint64_t> offsets(vertices.size() + 1);
  std::iota(offsets.begin(), offsets.end(), 0);
  profiles.sum_rows(
      {.begins = offsets.data(), .ends = offsets.data() + 1, .indices = vertices.data()}, out);
}

ops::matrix evidence::embedding_of(std::span<const std::uint32_t> vertices) const {
  ops::matrix rows(vertices.size(), dimensions);
  read_profiles(vertices, rows);
  return rows;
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

}  // namespace amil::answers::recommender
