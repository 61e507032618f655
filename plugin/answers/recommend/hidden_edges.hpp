// A tenth of a graph's edges, hidden for the ranker to find again. Each round hides another tenth.
#pragma once

#include <cstdint>
#include <vector>

#include "plugin/input/vertex_names.hpp"

namespace amil::answers::recommender {

class hidden_edges {
 public:
  static constexpr std::size_t parts = 10;

  enum class role : std::uint8_t {
    learning,
    testing,  // The ranker never learns of its hidden edges, from either end.
    newcomer  // All its edges are hidden, as a lesson in vertices that have none.
  };

  hidden_edges(const amil_graph& whole, std::uint64_t seed, std::size_t round);

  role role_of(std::uint32_t v) const { return roles_[v]; }
  // The graph without them.
  const amil_graph& rest() const { return rest_; }
  // What a list for `v` should find, in ascending order. Only a newcomer's own list looks for its
  // edges, or the ranker would learn to offer vertices for having none.
  std::vector<std::uint32_t> of(std::uint32_t v) const;

 private:
  bool is_hidden(std::uint32_t u, std::uint32_t v) const;
  amil_graph make_rest() const;

  const amil_graph& whole_;
  std::uint64_t seed_;
  std::size_t round_;
  std::vector<role> roles_;
  amil_graph rest_;
};

}  // namespace amil::answers::recommender
