// A graph renumbered by falling degree. Each row then starts with its most popular neighbours,
// which are the part of a hub's row worth reading, and the hubs lie together in memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plugin/answers/recommend/type_links.hpp"

namespace amil::answers::recommender {

struct ranked_graph {
  explicit ranked_graph(const amil_graph& g);

  std::size_t vertices() const { return original.size(); }
  std::size_t degree(std::uint32_t v) const { return neighbours.row(v).size(); }
  std::uint32_t type_of(std::uint32_t v) const { return types.empty() ? 0 : types[v]; }
  // From a table that stays in cache: the damping of a vertex of nearly the same rank.
  float rough_damping(std::uint32_t v) const { return damping_by_class[class_of(v)]; }
  static std::size_t class_of(std::uint32_t v) {  // 64 for each power of two.
    const auto rank_from_1 = static_cast<float>(static_cast<std::int32_t>(v + 1));
    return (std::bit_cast<std::uint32_t>(rank_from_1) - std::bit_cast<std::uint32_t>(1.0F)) >> 17;
  }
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
  std::vector<float> damping_by_class;
  std::size_t first_leaf = 0;  // From here on a vertex has at most one edge, and leads nowhere.
};

}  // namespace amil::answers::recommender
