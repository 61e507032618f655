#include "plugin/answers/recommend/type_links.hpp"

#include <algorithm>

namespace amil::answers::recommender {

type_links::type_links(const amil_graph& g)
    : vertices_(std::max<std::size_t>(g.names.type_names.size(), 1)),
      degrees_(types()),
      arcs_(types() * types()) {
  const std::size_t vertices = g.vertices.local();
  for (std::size_t v = 0; v < vertices; ++v) {
    const std::uint32_t type = g.names.type_of(v);
    ++vertices_[type];
    degrees_[type] += g.degree(v);
    if (types() == 1) continue;
    for (const std::uint32_t w : g.neighbours.row(v)) ++arcs_[type * types() + g.names.type_of(w)];
  }
  if (types() == 1) arcs_ = degrees_;
  if (g.edges > 0) density_ = 2.0 * g.edges / vertices / vertices;
}

bool type_links::offers(std::uint32_t from, std::uint32_t to,
                        std::optional<std::uint32_t> among) const {
  if (among && *among != to) return false;
  return degrees_[from] > 0 ? arcs(from, to) > 0 : from != to || types() == 1;
}

float type_links::affinity(std::uint32_t from, std::uint32_t to) const {
  if (types() == 1) return 1;
  return static_cast<float>(arcs(from, to) / density_ / vertices_[from] / vertices_[to]);
}

}  // namespace amil::answers::recommender
