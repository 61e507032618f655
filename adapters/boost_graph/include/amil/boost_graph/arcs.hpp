// Copies a graph's edges into the arrays that the library takes.
#pragma once

#include <amil/boost_graph/requirements.hpp>
#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/boost_graph/workers.hpp>
#include <amil/props.hpp>

#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

// Declared, not included: each of these headers takes seconds to compile.
// NOLINTBEGIN(readability-redundant-declaration)
namespace boost {
template <class, class, class, class, class, class, class>
class adjacency_list;
template <class, class, class, class, class, class>
class compressed_sparse_row_graph;
template <std::size_t, class, class>
class grid_graph;
template <class, class, class>
class labeled_graph;
template <class, class>
class reverse_graph;
template <class>
class subgraph;
}  // namespace boost
// NOLINTEND(readability-redundant-declaration)

namespace amil::detail {

// Only graphs that run none of the caller's code are walked by several threads at once.
template <class Graph>
struct walks_in_parallel : std::false_type {};
template <class... T>
struct walks_in_parallel<boost::adjacency_list<T...>> : std::true_type {};
template <class... T>
struct walks_in_parallel<boost::compressed_sparse_row_graph<T...>> : std::true_type {};
template <std::size_t Dimensions, class... T>
struct walks_in_parallel<boost::grid_graph<Dimensions, T...>> : std::true_type {};
template <class Graph, class... T>
struct walks_in_parallel<boost::labeled_graph<Graph, T...>> : walks_in_parallel<Graph> {};
template <class Graph, class Reference>
struct walks_in_parallel<boost::reverse_graph<Graph, Reference>> : walks_in_parallel<Graph> {};
template <class Graph>
struct walks_in_parallel<boost::subgraph<Graph>> : walks_in_parallel<Graph> {};

// Pairs if it has `sources`, CSR if it has `offsets`.
struct arc_list {
  buffer<std::uint64_t> offsets;
  buffer<std::uint32_t> sources;
  buffer<std::uint32_t> targets;
  buffer<float> weights;

  void add_weight(float weight, const vertex_namer& name) {
    if (!(weight >= 0 && weight <= std::numeric_limits<float>::max())) {
      throw error(AMIL_INVALID_INPUT, "The edge between " + name(sources.back()) + " and " +
                                          name(targets.back()) + " has the weight " +
                                          setting("", weight).value +
                                          ". Weights must be finite floats, and not negative.");
    }
    weights.push_back(weight);
  }

  amil_arcs view(std::size_t vertices) const {
    auto arcs = sized<amil_arcs>();
    arcs.vertices = vertices;
    arcs.count = targets.size();
    arcs.offsets = offsets.empty() ? nullptr : offsets.data();
    arcs.sources = sources.data();
    arcs.targets = targets.data();
    arcs.weights = weights.data();
    return arcs;
  }
};

// Lists the edges on the calling thread. `id_of` gives a vertex's number.
template <class Graph, class IdOf, class WeightMap>
arc_list list_arcs(const Graph& graph, const IdOf& id_of, [[maybe_unused]] WeightMap weights,
                   [[maybe_unused]] const vertex_namer& name) {
  constexpr bool undirected = boost::is_undirected_graph<Graph>::value;
  arc_list arcs;
  const auto add = [&](std::uint32_t from, std::uint32_t to, [[maybe_unused]] const auto& edge) {
    arcs.sources.push_back(from);
    arcs.targets.push_back(to);
    if constexpr (is_given<WeightMap>) {
      arcs.add_weight(static_cast<float>(value_at(weights, edge)), name);
    }
  };

  if constexpr (boost::is_edge_list_graph<Graph>::value) {
    const auto at_most = static_cast<std::size_t>(num_edges(graph));
    arcs.sources.reserve(at_most);
    arcs.targets.reserve(at_most);
    arcs.weights.reserve(is_given<WeightMap> ? at_most : 0);
    for (const auto& edge : boost::make_iterator_range(edges(graph))) {
      const std::uint32_t from = id_of(source(edge, graph));
      const std::uint32_t to = id_of(target(edge, graph));
      // Parallel undirected edges must point the same way for their weights to add up.
      add(undirected ? std::min(from, to) : from, undirected ? std::max(from, to) : to, edge);
    }
  } else {
    for (const auto& vertex : boost::make_iterator_range(vertices(graph))) {
      const std::uint32_t from = id_of(vertex);
      for (const auto& edge : boost::make_iterator_range(out_edges(vertex, graph))) {
        const std::uint32_t to = id_of(target(edge, graph));
        if (!undirected || from <= to) add(from, to, edge);
      }
    }
  }
  return arcs;
}

// Writes the targets' keys for a block of rows, and each row's end among them.
using block_walk = std::function<buffer<std::uint64_t>(std::size_t first, std::size_t last,
                                                       std::uint64_t* row_ends)>;

// Builds CSR in one walk over the graph, which costs more than copying the blocks together does.
inline arc_list join_blocks(std::size_t rows, const block_walk& walk, const row_table& table,
                            const workers& pool) {
  arc_list arcs;
  arcs.offsets.resize(rows + 1);
  arcs.offsets[0] = 0;
  std::vector<buffer<std::uint32_t>> blocks(workers::blocks_in(rows));
  pool.for_each_block(rows, [&](std::size_t first, std::size_t last) {
    const auto keys = walk(first, last, &arcs.offsets[first + 1]);
    auto& targets = blocks[first / workers::block_rows];
    targets.resize(keys.size());
    std::transform(keys.begin(), keys.end(), targets.begin(), [&](auto key) { return table[key]; });
  });

  std::vector<std::uint64_t> starts{0};
  for (const auto& block : blocks) starts.push_back(starts.back() + block.size());
  arcs.targets.resize(starts.back());
  pool.for_each_block(rows, [&](std::size_t first, std::size_t last) {
    const std::size_t block = first / workers::block_rows;
    std::copy(blocks[block].begin(), blocks[block].end(), arcs.targets.data() + starts[block]);
    for (std::size_t row = first; row < last; ++row) arcs.offsets[row + 1] += starts[block];
  });
  return arcs;
}

template <class Graph>
arc_list list_arcs_in_parallel(const Graph& graph, const vertex_rows<Graph>& rows,
                               const workers& pool) {
  const auto& list = rows.list();
  const auto walk = [&](std::size_t first, std::size_t last, std::uint64_t* row_ends) {
    std::size_t room = 0;
    for (std::size_t row = first; row < last; ++row) room += out_degree(list[row], graph);
    buffer<std::uint64_t> keys(room);
    std::size_t kept = 0;
    for (std::size_t row = first; row < last; ++row) {
      const std::uint64_t from = rows.key(list[row]);
      for (const auto& edge : boost::make_iterator_range(out_edges(list[row], graph))) {
        // An undirected edge is seen from both ends. A branch on which would be a coin toss.
        const std::uint64_t to = keys[kept] = rows.key(target(edge, graph));
        kept += boost::is_directed_graph<Graph>::value || from < to;
      }
      row_ends[row - first] = kept;
    }
    keys.resize(kept);
    return keys;
  };
  return join_blocks(list.size(), walk, rows.table(), pool);
}

template <class Graph, class WeightMap>
arc_list collect_arcs(const Graph& graph, const vertex_rows<Graph>& rows,
                      [[maybe_unused]] const WeightMap& weights,
                      [[maybe_unused]] const workers& pool) {
  // A weight map may be the caller's code, or insert what it is asked for.
  if constexpr (walks_in_parallel<Graph>::value && !is_given<WeightMap>) {
    return list_arcs_in_parallel(graph, rows, pool);
  } else {
    return list_arcs(graph, rows, weights, rows.namer());
  }
}

}  // namespace amil::detail
