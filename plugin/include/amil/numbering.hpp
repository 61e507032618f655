// Edges between ids as arcs between numbered vertices, and the way back to ids and types.
#pragma once

#include <amil/amil.h>
#include <amil/library.hpp>
#include <amil/options.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace amil {

// The ids and types of this rank's vertices. Valid as long as their graph or numbering.
class vertex_names {
 public:
  vertex_names(const amil_names* names, amil::library library)
      : library_(std::move(library)), names_(names) {
    library_.call(&amil_api::names_summary, names_, &summary_);
  }

  const amil_names* get() const noexcept { return names_; }
  const amil_names_summary& summary() const noexcept { return summary_; }
  std::size_t size() const noexcept { return summary_.vertices; }

  std::string id(std::size_t vertex) const {
    const std::int64_t* offsets = summary_.id_offsets;
    if (offsets == nullptr) return std::to_string(summary_.first_id + vertex);
    return {summary_.id_bytes + offsets[vertex], summary_.id_bytes + offsets[vertex + 1]};
  }
  // Null in a graph without types.
  const char* type(std::size_t vertex) const noexcept {
    return summary_.type_count == 0 ? nullptr : summary_.type_names[summary_.types[vertex]];
  }
  // TYPE:ID, or the id in a graph without types.
  std::string name(std::size_t vertex) const {
    return summary_.type_count == 0 ? id(vertex) : type(vertex) + (':' + id(vertex));
  }

  // The vertex of each name, or AMIL_NO_VERTEX. An id may lack its type if only one type has it.
  std::vector<std::uint32_t> find_all(const amil_column& names) const {
    std::vector<std::uint32_t> vertices(names.rows);
    library_.call(&amil_api::names_find_all, names_, &names, vertices.data());
    return vertices;
  }
  // These two throw an error that offers close matches.
  std::uint32_t find(const std::string& name) const {
    std::uint32_t vertex = 0;
    library_.call(&amil_api::names_find, names_, name.c_str(), &vertex);
    return vertex;
  }
  std::uint32_t find_type(const std::string& name) const {
    std::uint32_t type = 0;
    library_.call(&amil_api::names_find_type, names_, name.c_str(), &type);
    return type;
  }

 private:
  amil::library library_;
  const amil_names* names_;
  amil_names_summary summary_ = sized<amil_names_summary>();
};

// Of a `simple_graph`.
template <class Graph>
vertex_names names_of(const Graph& graph) {
  return {graph.library().entry(&amil_api::graph_names)(graph.get()), graph.library()};
}

// simple_graph(numbering(input).arcs()) is the graph, with its ids and types.
class numbering {
 public:
  explicit numbering(const amil_graph_input& input, const options& given = {},
                     amil::library library = amil::library::linked())
      : library_(std::move(library)) {
    amil_numbering* created = nullptr;
    library_.call(&amil_api::numbering_create, &input, checked(given, library_).get(), &created);
    handle_ = library_.own(created, &amil_api::numbering_destroy);
  }

  // In the order of the edges. They may point into the input's columns.
  amil_arcs arcs() const {
    auto arcs = sized<amil_arcs>();
    library_.call(&amil_api::numbering_arcs, handle_.get(), &arcs);
    return arcs;
  }

  amil_match match(std::size_t vertex_list) const {
    auto match = sized<amil_match>();
    library_.call(&amil_api::numbering_match, handle_.get(), vertex_list, &match);
    return match;
  }

  vertex_names names() const { return {arcs().names, library_}; }

 private:
  amil::library library_;
  std::shared_ptr<amil_numbering> handle_;
};

}  // namespace amil
