#include "plugin/answers/recommend/lookalikes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::answers::recommender {
namespace {

// A complete binary tree, fitted to a sample. Node i has the children 2i and 2i + 1.
class halving_tree {
 public:
  halving_tree(const evidence& known, std::span<const std::uint32_t> pool)
      : known_(known),
        cells_(std::bit_ceil(ops::ceil_div(pool.size(), known.effort.pool))),
        directions_(cells_, known.dimensions),
        medians_(cells_) {
    constexpr std::size_t sampled_per_cell = 32;
    std::vector<std::uint32_t> vertices(cells_ > 1 ? cells_ * sampled_per_cell : 0);
    std::vector<ops::match> order(vertices.size());
    for (std::uint32_t i = 0; i < vertices.size(); ++i) {
      vertices[i] = pool[i * pool.size() / vertices.size()];
      order[i] = {0, i};
    }
    halve(1, known.embedding_of(vertices), order);
  }

  // Sorts the items by the cells of their vertices, and returns where each cell starts.
  template <class VertexOf>
  std::vector<std::size_t> sort(std::vector<std::uint32_t>& items, VertexOf vertex_of) const {
    if (cells_ == 1) return {0, items.size()};
    std::vector<std::uint32_t> nodes(items.size(), 1);
    ops::parallel_blocks(items.size(), 256, [&](std::size_t first, std::size_t count) {
      std::vector<std::uint32_t> vertices(count);
      std::transform(&items[first], &items[first] + count, vertices.begin(), vertex_of);
      descend(known_.embedding_of(vertices), &nodes[first]);
    });
    std::vector<std::size_t> starts(cells_ + 1);
    for (const std::uint32_t node : nodes) ++starts[node - cells_];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> sorted(items.size());
    for (std::size_t i = items.size(); i-- > 0;) sorted[--starts[nodes[i] - cells_]] = items[i];
    items = std::move(sorted);
    return starts;
  }

 private:
  // A few rounds of 2-means, with halves of equal size.
  void halve(std::size_t node, const ops::matrix& sample, std::span<ops::match> members) {
    if (node >= cells_) return;
    const std::size_t half = members.size() / 2;
    const std::size_t width = sample.columns();
    float* direction = directions_.row(node);
    std::copy_n(sample.row(members[0].row), width, direction);
    for (int round = 0;; ++round) {
      for (ops::match& each : members)
        each.score = ops::dot(sample.row(each.row), direction, width);
      std::ranges::nth_element(members, members.begin() + half, {}, &ops::match::score);
      if (round == 3) break;
      std::fill_n(direction, width, 0.0F);
      for (std::size_t i = 0; i < half; ++i) {
        const float* low = sample.row(members[i].row);
        const float* high = sample.row(members[half + i].row);
        for (std::size_t j = 0; j < width; ++j) direction[j] += high[j] - low[j];
      }
    }
    medians_[node] = members[half].score;
    ops::parallel_invoke({[&] { halve(2 * node, sample, members.first(half)); },
                          [&] { halve(2 * node + 1, sample, members.subspan(half)); }});
  }

  void descend(const ops::matrix& rows, std::uint32_t* nodes) const {
    for (std::size_t level = 1; level < cells_; level *= 2) {
      for (std::size_t i = 0; i < rows.rows(); ++i) {
        const float along = ops::dot(rows.row(i), directions_.row(nodes[i]), rows.columns());
        nodes[i] = 2 * nodes[i] + (along < medians_[nodes[i]] ? 0 : 1);
      }
    }
  }

  const evidence& known_;
  std::size_t cells_;
  ops::matrix directions_;
  std::vector<float> medians_;
};

}  // namespace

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
  const halving_tree tree(known_, pool);
  std::vector members(pool.begin(), pool.end());
  std::vector askers(asking.begin(), asking.end());
  const auto member_starts = tree.sort(members, std::identity());
  const auto asker_starts = tree.sort(askers, [&](std::uint32_t i) { return queries_[i]; });
  ops::parallel_for(member_starts.size() - 1, [&](std::size_t cell) {
    const std::size_t count = asker_starts[cell + 1] - asker_starts[cell];
    if (count == 0) return;
    // A small cell borrows from the next. One swollen by equal rows keeps its most popular.
    const std::size_t size =
        std::clamp(member_starts[cell + 1] - member_starts[cell],
                   std::min(known_.effort.pool / 2, members.size()), 2 * known_.effort.pool);
    compare(std::span(members).subspan(std::min(member_starts[cell], members.size() - size), size),
            std::span(askers).subspan(asker_starts[cell], count));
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
