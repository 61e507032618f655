// Copies a graph's edges into the arrays that the library takes.
#pragma once

#include <amil/boost_graph/requirements.hpp>
#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/boost_graph/walking.hpp>
#include <amil/boost_graph/workers.hpp>
#include <amil/buffer.hpp>
#include <amil/props.hpp>

#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace amil::detail {

// Pairs if it has `sources`, CSR if it has `offsets`.
struct arc_list {
  buffer<std::uint64_t> offsets;
  buffer<std::uint32_t> sources;
  buffer<std::uint32_t> targets;
  buffer<float> weights;

  // The library refuses such weights too, but knows an arc only by its position.
  void check_weights(const vertex_namer& name) const {
    const auto bad = std::find_if_not(weights.begin(), weights.end(), [](float weight) {
      return weight >= 0 && weight <= std::numeric_limits<float>::max();
    });
    if (bad == weights.end()) return;
    const std::size_t arc = bad - weights.begin();
    const std::size_t from =
        offsets.empty()
            ? sources[arc]
            : std::upper_bound(offsets.begin(), offsets.end(), arc) - offsets.begin() - 1;
    throw error(AMIL_INVALID_INPUT, "The edge between " + name(from) + " and " +
                                        name(targets[arc]) + " has the weight " +
                                        setting("", *bad).value +
                                        ". Weights must be finite floats, and not negative.");
  }

  amil_arcs view(std::size_t vertices) const {
    auto arcs = sized<amil_arcs>();
    arcs.vertices = vertices;
    arcs.count = targets.size();
    arcs.offsets = offsets.data();
    arcs.sources = sources.data();
    arcs.targets = targets.data();
    arcs.weights = weights.data();
    return arcs;
  }
};

// Lists edges(g) as pairs. `id_of` gives a vertex's number.
template <class Graph, class IdOf, class WeightMap>
arc_list list_arcs(const Graph& graph, const IdOf& id_of, [[maybe_unused]] WeightMap weights,
                   const vertex_namer& name) {
  arc_list arcs;
  for (const auto& edge : boost::make_iterator_range(edges(graph))) {
    std::uint32_t from = id_of(source(edge, graph));
    std::uint32_t to = id_of(target(edge, graph));
    // Parallel undirected edges must point the same way for their weights to add up.
    if (boost::is_undirected_graph<Graph>::value && from > to) std::swap(from, to);
    arcs.sources.push_back(from);
    arcs.targets.push_back(to);
    if constexpr (is_given<WeightMap>) {
      arcs.weights.push_back(static_cast<float>(value_at(weights, edge)));
    }
  }
  arcs.check_weights(name);
  return arcs;
}

// The arcs that leave a block of rows.
struct arc_block {
  buffer<std::uint32_t> targets;
  buffer<float> weights;
};

// Also writes where each row ends in the block.
using block_walk =
    std::function<arc_block(std::size_t first, std::size_t last, std::uint64_t* row_ends)>;

// Builds CSR in one walk: copying the blocks together costs less than a walk that only counts.
inline arc_list join_blocks(std::size_t rows, const block_walk& walk, bool shareable, bool weighted,
                            const workers& pool) {
  arc_list arcs;
  arcs.offsets.resize(rows + 1);
  arcs.offsets[0] = 0;
  std::vector<arc_block> blocks(workers::blocks_in(rows));
  const auto store_block = [&](std::size_t first, std::size_t last) {
    blocks[first / workers::block_rows] = walk(first, last, &arcs.offsets[first + 1]);
  };
  if (shareable) {
    pool.for_each_block(rows, store_block);
  } else {
    workers::for_each_block_on_this_thread(rows, store_block);
  }

  std::vector<std::uint64_t> starts{0};
  for (const arc_block& block : blocks) starts.push_back(starts.back() + block.targets.size());
  arcs.targets.resize(starts.back());
  arcs.weights.resize(weighted ? starts.back() : 0);
  pool.for_each_block(rows, [&](std::size_t first, std::size_t last) {
    const arc_block& block = blocks[first / workers::block_rows];
    const std::uint64_t start = starts[first / workers::block_rows];
    std::copy(block.targets.begin(), block.targets.end(), arcs.targets.data() + start);
    if (weighted) {
      std::copy(block.weights.begin(), block.weights.end(), arcs.weights.data() + start);
    }
    for (std::size_t row = first; row < last; ++row) arcs.offsets[row + 1] += start;
  });
  return arcs;
}

template <class Graph, class WeightMap>
arc_block walk_block(const Graph& graph, const vertex_rows<Graph>& rows,
                     [[maybe_unused]] WeightMap& weights, std::size_t first, std::size_t last,
                     std::uint64_t* row_ends) {
  constexpr std::size_t group = 128;  // Few enough rows for their pages to stay in the TLB.
  const vertex_of<Graph>* list = rows.list().data();
  std::vector<std::uint64_t> keys;
  std::vector<edge_of<Graph>> edges;
  std::size_t kept = 0;
  for (std::size_t row = first; row < last; ++row) {
    if (row % group == 0) prefetch_out_edges(list + row, list + std::min(row + group, last), graph);
    const std::uint64_t from = rows.key(list[row]);
    for (const auto& edge : boost::make_iterator_range(out_edges(list[row], graph))) {
      if (kept == keys.size()) {
        keys.resize(2 * kept + 4096);
        edges.resize(is_given<WeightMap> ? keys.size() : 0);
      }
      const std::uint64_t to = keys[kept] = rows.key(target(edge, graph));
      if constexpr (is_given<WeightMap>) edges[kept] = edge;
      // An undirected edge counts at one end only. A branch would be mispredicted half the time.
      kept += boost::is_directed_graph<Graph>::value || from < to;
    }
    row_ends[row - first] = kept;
  }

  // Rows and weights are looked up in loops of their own, short enough for the misses to overlap.
  keys.resize(kept);
  arc_block block{rows.table().rows_of(keys), buffer<float>(is_given<WeightMap> ? kept : 0)};
  if constexpr (is_given<WeightMap>) {
    for (std::size_t i = 0; i < kept; ++i) {
      block.weights[i] = static_cast<float>(value_at(weights, edges[i]));
    }
  }
  return block;
}

// Prefers out-edges: edges(g) of an adjacency_list is one long linked list, five times slower.
template <class Graph, class WeightMap>
arc_list collect_arcs(const Graph& graph, const vertex_rows<Graph>& rows, WeightMap weights,
                      [[maybe_unused]] const workers& pool) {
  if constexpr (boost::is_incidence_graph<Graph>::value) {
    const auto walk = [&](std::size_t first, std::size_t last, std::uint64_t* row_ends) {
      return walk_block(graph, rows, weights, first, last, row_ends);
    };
    constexpr bool shareable = is_shareable<Graph>::value && is_shareable<WeightMap>::value;
    arc_list arcs = join_blocks(rows.list().size(), walk, shareable, is_given<WeightMap>, pool);
    arcs.check_weights(rows.namer());
    return arcs;
  } else {
    return list_arcs(graph, rows, weights, rows.namer());
  }
}

}  // namespace amil::detail
