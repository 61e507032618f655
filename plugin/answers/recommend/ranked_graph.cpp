#include "plugin/answers/recommend/ranked_graph.hpp"

#include <cmath>
#include <numeric>

#include "ops/runtime/parallel.hpp"

namespace amil::answers::recommender {
namespace {

// A counting sort, which keeps the order of equal degrees.
ops::buffer<std::uint32_t> ranks_by_degree(const ops::graph& g) {
  const std::size_t vertices = g.vertices.local();
  std::vector<std::uint32_t> next(vertices + 1);
  for (std::size_t v = 0; v < vertices; ++v) ++next[g.degree(v)];
  std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), std::uint32_t{0});
  ops::buffer<std::uint32_t> rank(vertices);
  for (std::size_t v = 0; v < vertices; ++v) rank[v] = next[g.degree(v)]++;
  return rank;
}

ops::csr renumbered(const ops::csr& x, std::span<const std::uint32_t> rank) {
  const std::size_t size = ops::entries_per_chunk(x.entries());
  const auto read = [&](std::size_t chunk, ops::buffer<ops::pattern_entry>& out) {
    const std::size_t first = chunk * size;
    out.resize(std::min(size, x.entries() - first));
    ops::for_entries(x.offsets, first, out.size(), [&](std::uint32_t row, std::size_t entry) {
      out[entry - first] = {rank[row], rank[x.indices[entry]]};
    });
  };
  return ops::build_csr(x.rows(), x.rows(), {x.entries(), ops::ceil_div(x.entries(), size), read});
}

}  // namespace

ranked_graph::ranked_graph(const amil_graph& g)
    : links(g),
      original(g.vertices.local()),
      rank(ranks_by_degree(g)),
      neighbours(renumbered(g.neighbours, rank)),
      types(links.types() > 1 ? vertices() : 0),
      of_type(links.types()),
      damping(vertices()),
      neighbour_degree(vertices()) {
  for (std::uint32_t v = 0; v < vertices(); ++v) original[rank[v]] = v;
  for (std::uint32_t v = 0; v < vertices(); ++v) {
    if (!types.empty()) types[v] = g.names.type_of(original[v]);
    of_type[type_of(v)].push_back(v);
    damping[v] = 1 / std::sqrt(std::max<float>(degree(v), 1));
    damping_by_class.resize(class_of(v) + 1, damping[v]);
    if (degree(v) > 1) ++first_leaf;
  }
  ops::parallel_rows(neighbours.offsets, 65536, [&](std::size_t first, std::size_t count) {
    for (std::size_t v = first; v < first + count; ++v) {
      std::uint64_t sum = 0;
      for (const std::uint32_t w : neighbours.row(v)) sum += degree(w);
      neighbour_degree[v] = static_cast<float>(sum) * damping[v] * damping[v];
    }
  });
}

void ranked_graph::most_popular(std::uint32_t u, std::optional<std::uint32_t> among,
                                std::size_t count, std::vector<std::uint32_t>& out) const {
  out.clear();
  for (std::uint32_t type = 0; type < of_type.size(); ++type) {
    if (!links.offers(type_of(u), type, among)) continue;
    const std::size_t enough = out.size() + count;
    for (auto v = of_type[type].begin(); v != of_type[type].end() && out.size() < enough; ++v) {
      if (may_link(u, *v)) out.push_back(*v);
    }
  }
  std::ranges::sort(out);
  out.resize(std::min(out.size(), count));
}

}  // namespace amil::answers::recommender
