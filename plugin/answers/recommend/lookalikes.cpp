#include "plugin/answers/recommend/lookalikes.hpp"

#include <algorithm>

#include "ops/points/points.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::answers::recommender {

lookalikes::lookalikes(const evidence& known, std::span<const std::uint32_t> queries,
                       stage& progress)
    : known_(known),
      wanted_(known.effort.shortlist),
      queries_(queries),
      progress_(progress),
      matches_(queries.size() * wanted_),
      counts_(queries.size()) {
  const ranked_graph& g = known.graph;
  const auto has_edges = [&](std::uint32_t v) { return g.degree(v) > 0; };
  std::vector<std::vector<std::uint32_t>> linked(g.of_type.size());
  std::vector<std::vector<std::uint32_t>> isolated(g.of_type.size());
  for (std::uint32_t i = 0; i < queries.size(); ++i) {
    (has_edges(queries[i]) ? linked : isolated)[g.type_of(queries[i])].push_back(i);
  }
  for (std::size_t type = 0; type < g.of_type.size(); ++type) {
    const auto& pool = g.of_type[type];
    search(pool, linked[type]);
    // A vertex without edges looks only among those that have some to show it.
    search({pool.begin(), std::ranges::partition_point(pool, has_edges)}, isolated[type]);
  }
}

void lookalikes::search(std::span<const std::uint32_t> pool,
                        std::span<const std::uint32_t> asking) {
  if (pool.empty() || asking.empty()) return progress_.advance(asking.size());
  ops::grouping members = known_.by_cell(pool);
  for (std::uint32_t& member : members.rows) member = pool[member];
  std::vector<std::uint32_t> vertices(asking.size());
  std::ranges::transform(asking, vertices.begin(), [&](std::uint32_t i) { return queries_[i]; });
  ops::grouping askers = known_.by_cell(vertices);
  for (std::uint32_t& asker : askers.rows) asker = asking[asker];
  ops::parallel_for(known_.cell_count, [&](std::size_t cell) {
    if (askers[cell].empty()) return;
    // A small cell borrows from those beside it. One swollen by equal rows keeps its most popular.
    const std::size_t own = members[cell].size();
    const std::size_t size =
        std::clamp(own, std::min(known_.effort.pool / 2, pool.size()), 2 * known_.effort.pool);
    const std::size_t before = std::min(members.starts[cell], (size - std::min(own, size)) / 2);
    const std::size_t first = std::min(members.starts[cell] - before, pool.size() - size);
    compare(std::span(members.rows).subspan(first, size), askers[cell]);
  });
}

void lookalikes::compare(std::span<const std::uint32_t> pool,
                         std::span<const std::uint32_t> asking) {
  const ops::matrix pool_rows = known_.embedding_of(pool);
  const std::size_t k = std::min(wanted_ + 1, pool.size());  // The query may be one of them.
  ops::parallel_blocks(asking.size(), 256, [&](std::size_t first, std::size_t count) {
    std::vector<std::uint32_t> vertices(count);
    for (std::size_t i = 0; i < count; ++i) vertices[i] = queries_[asking[first + i]];
    const auto nearest = ops::nearest(known_.embedding_of(vertices), pool_rows, k);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t query = asking[first + i];
      for (const ops::match& found : std::span(nearest).subspan(i * k, k)) {
        if (pool[found.row] == vertices[i] || found.score <= 0 || counts_[query] == wanted_)
          continue;
        matches_[query * wanted_ + counts_[query]++] = {found.score, pool[found.row]};
      }
    }
    progress_.advance(count);
  });
}

}  // namespace amil::answers::recommender
