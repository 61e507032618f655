// A Boost.Graph graph that amil_embed has embedded, as the subject of an answer.
#pragma once

#include <amil/amil_embed.hpp>
#include <amil/subject.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace amil::detail {

template <class Vertex, class Map>
embedding read_embedding(const std::vector<Vertex>& vertices, Map map, const vertex_namer& name) {
  embedding rows;
  for (std::size_t row = 0; row < vertices.size(); ++row) {
    const auto& numbers = value_at(map, vertices[row]);
    if (row == 0) rows = embedding(vertices.size(), length_of(numbers));
    if (length_of(numbers) != rows.dimensions()) {
      throw error(AMIL_INVALID_INPUT, "The embedding has " + std::to_string(length_of(numbers)) +
                                          " numbers at " + name(row) + ", but " +
                                          std::to_string(rows.dimensions()) + " at " + name(0) +
                                          ". Call amil_embed or amil_apply first.");
    }
    std::transform(begin(numbers), end(numbers), rows.data() + row * rows.dimensions(),
                   [](auto number) { return static_cast<float>(number); });
  }
  const auto is_zero = [](float number) { return number == 0; };
  if (vertices.size() > 1 && std::all_of(rows.data(), rows.data() + rows.size(), is_zero)) {
    throw error(AMIL_INVALID_INPUT, "The embedding map is empty. Call amil_embed first.");
  }
  return rows;
}

template <class Graph>
class graph_subject {
 public:
  template <class AttributeMap, class EmbeddingMap, class WeightMap, class NameMaps>
  graph_subject(const Graph& graph,
                const property_maps<AttributeMap, EmbeddingMap, WeightMap, NameMaps>& maps,
                const options& given, const library& library)
      : job_(given, library),
        rows_(graph),
        embedding_(read_embedding(rows_.list(), maps.embedding_map, rows_.namer())),
        attributes_(rows_.list(), maps.attribute_map, rows_.namer(), job_.pool(),
                    named(maps.names)),
        graph_(job_.build(collect_arcs(graph, rows_, maps.weight_map, job_.pool()), size())),
        about_(embedding_, library) {
    if constexpr (is_given<AttributeMap> && !is_column_maps<AttributeMap>) {
      job_.fit_columns(attributes_.matrix, maps.column_count);
    }
    about_.graph = &graph_;
    about_.attributes = attributes_.source();
    about_.options = given;
  }
  graph_subject(const graph_subject&) = delete;
  graph_subject& operator=(const graph_subject&) = delete;

  subject& about() { return about_; }
  const vertex_rows<Graph>& rows() const { return rows_; }
  std::size_t size() const { return rows_.list().size(); }
  const vertex_of<Graph>& operator[](std::size_t row) const { return rows_.list()[row]; }

 private:
  template <class NameMaps>
  const auto& named(const NameMaps& maps) {
    job_.name_vertices(rows_.list(), maps);
    return job_.names();
  }

  call job_;
  vertex_rows<Graph> rows_;
  embedding embedding_;
  vertex_attributes attributes_;
  simple_graph graph_;
  subject about_;
};

// Writes ranked lists to a map whose values are sequences of vertices, or of (vertex, score) pairs.
// `queries` holds rows, and is null for all of them.
template <class Graph, class ListMap>
void write_lists(const graph_subject<Graph>& graph, const std::vector<std::uint32_t>* queries,
                 std::size_t top, const std::uint32_t* neighbours, const float* scores,
                 ListMap map) {
  using list = value_of<ListMap>;
  for (std::size_t i = 0; i < (queries != nullptr ? queries->size() : graph.size()); ++i) {
    list found;
    for (std::size_t at = i * top; at < (i + 1) * top && neighbours[at] != no_vertex; ++at) {
      if constexpr (std::is_convertible_v<vertex_of<Graph>, typename list::value_type>) {
        found.push_back(graph[neighbours[at]]);
      } else {
        found.emplace_back(graph[neighbours[at]], scores[at]);
      }
    }
    put(map, graph[queries != nullptr ? (*queries)[i] : i], found);
  }
}

}  // namespace amil::detail
