// A graph renumbered by falling degree. Each row then starts with its most popular neighbours,
// which are the part of a hub's row worth reading, and the hubs lie together in memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plugin/answers/recommend/type_links.hpp"

namespace amil::answers {

struct ranked_graph {
  explicit ranked_graph(const amil_graph& g);

  std::size_t vertices() const { return original.size(); }
  std::size_t degree(std::uint32_t v) const { return neighbours.row(v).size(); }
  std::uint32_t type_of(std::uint32_t v) const { return types.empty() ? 0 : types[v]; }
  bool may_link(std::uint32_t u, std::uint32_t v) const {
    return u != v && !std::ranges::binary_search(neighbours.row(u), v);
  }
  // The `count` vertices with the most edges that could be offered to `u`, or as many as there are.
  void most_popular(std::uint32_t u, std::optional<std::uint32_t> among, std::size_t count,
                    std::vector<std::uint32_t>& out) const;

  type_links links;
  ops::buffer<std::uint32_t> original;  // The host's number of each vertex.
  ops::buffer<std::uint32_t> rank;      // The inverse.
  ops::csr neighbours;                  // Without weights.
  ops::buffer<std::uint32_t> types;     // Empty for one type.
  std::vector<std::vector<std::uint32_t>> of_type;
  ops::buffer<float> damping;           // 1/√degree, and 1 without edges.
  ops::buffer<float> neighbour_degree;  // The mean.
};

}  // namespace amil::answers
