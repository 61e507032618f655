// Which types of vertex link to which. A graph without types has one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "plugin/input/vertex_names.hpp"

namespace amil::answers::recommender {

class type_links {
 public:
  explicit type_links(const amil_graph& g);

  std::size_t types() const { return vertices_.size(); }
  // Whether a list for a vertex of one type may hold the other. A type that has no edges yet may
  // link to any other.
  bool offers(std::uint32_t from, std::uint32_t to, std::optional<std::uint32_t> among) const;
  // How many times likelier than any two vertices these are to be linked.
  float affinity(std::uint32_t from, std::uint32_t to) const;

 private:
  std::uint64_t arcs(std::size_t from, std::size_t to) const { return arcs_[from * types() + to]; }

  std::vector<std::uint64_t> vertices_;
  std::vector<std::uint64_t> degrees_;
  std::vector<std::uint64_t> arcs_;
  double density_ = 1;
};

}  // namespace amil::answers::recommender
