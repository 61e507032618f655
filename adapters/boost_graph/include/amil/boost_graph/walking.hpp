// How to walk a graph's out-edges quickly. The time goes into cache misses: every vertex keeps its
// edges in a place of its own, and a listS or setS graph does so for every edge.
#pragma once

#include <amil/boost_graph/requirements.hpp>
#include <amil/props.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

// Declared, not included: each of these headers takes seconds to compile.
// NOLINTBEGIN(readability-redundant-declaration)
namespace boost {
template <class, class, class, class, class, class, class>
class adjacency_list;
template <class, class, class, class, class, class>
struct adj_list_edge_property_map;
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

// The graphs and weight maps that several threads may read at once. Any other may run the
// caller's code, or insert what it is asked for.
template <class GraphOrMap>
struct is_shareable : std::is_same<GraphOrMap, no_map> {};
template <class... T>
struct is_shareable<boost::adjacency_list<T...>> : std::true_type {};
template <class... T>
struct is_shareable<boost::adj_list_edge_property_map<T...>> : std::true_type {};
template <class... T>
struct is_shareable<boost::compressed_sparse_row_graph<T...>> : std::true_type {};
template <std::size_t Dimensions, class... T>
struct is_shareable<boost::grid_graph<Dimensions, T...>> : std::true_type {};
template <class Graph, class... T>
struct is_shareable<boost::labeled_graph<Graph, T...>> : is_shareable<Graph> {};
template <class Graph, class Reference>
struct is_shareable<boost::reverse_graph<Graph, Reference>> : is_shareable<Graph> {};
template <class Graph>
struct is_shareable<boost::subgraph<Graph>> : is_shareable<Graph> {};

template <class Iterator>
using base_of = decltype(std::declval<const Iterator&>().base());
template <class Iterator>
using stored_target_of = decltype((*std::declval<const Iterator&>()).get_target());
template <class Iterator>
constexpr bool points_at_storage = boost::is_detected_v<stored_target_of, Iterator>;

// The out-edge iterators of an adjacency_list, and of its views, wrap those of a container.
template <class Iterator>
auto unwrapped(const Iterator& iterator) {
  if constexpr (!points_at_storage<Iterator> && boost::is_detected_v<base_of, Iterator>) {
    return unwrapped(iterator.base());
  } else {
    return iterator;
  }
}

inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // Or GCC deletes a function that only prefetches, as having no effect.
}

// Starts to fetch many ranges, so that their misses overlap.
template <class Iterator>
void prefetch_all(std::vector<std::pair<Iterator, Iterator>> ranges) {
  using category = typename std::iterator_traits<Iterator>::iterator_category;
  if constexpr (std::is_convertible_v<category, std::random_access_iterator_tag>) {
    constexpr std::ptrdiff_t per_line = std::max<std::ptrdiff_t>(64 / sizeof(*ranges[0].first), 1);
    for (const auto& [first, last] : ranges) {
      // The hardware takes over in a long range.
      const std::ptrdiff_t count = std::min<std::ptrdiff_t>(last - first, 32 * per_line);
      for (std::ptrdiff_t at = 0; at < count; at += per_line) prefetch(std::addressof(first[at]));
      if (count != 0) prefetch(std::addressof(first[count - 1]));
    }
  } else {
    // A node holds the address of the next, so each round takes one step along every list.
    for (bool started = false; !ranges.empty(); started = true) {
      auto kept = ranges.begin();
      for (auto [at, last] : ranges) {
        if (started) ++at;
        if (at == last) continue;
        prefetch(std::addressof(*at));
        *kept++ = {at, last};
      }
      ranges.erase(kept, ranges.end());
    }
  }
}

template <class Graph>
void prefetch_out_edges(const vertex_of<Graph>* first, const vertex_of<Graph>* last,
                        const Graph& graph) {
  using iterator = decltype(unwrapped(out_edges(*first, graph).first));
  if constexpr (points_at_storage<iterator>) {
    std::vector<std::pair<iterator, iterator>> ranges;
    ranges.reserve(last - first);
    for (; first != last; ++first) {
      const auto edges = out_edges(*first, graph);
      ranges.emplace_back(unwrapped(edges.first), unwrapped(edges.second));
    }
    prefetch_all(std::move(ranges));
  }
}

}  // namespace amil::detail
