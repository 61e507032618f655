// Vertex embeddings for a Boost.Graph graph. docs/amil_embed.md is the reference.
//
//   auto props = amil::props(get(&Paper::words, graph), get(&Paper::embedding, graph));
//   auto result = amil::amil_embed(graph, props);
#pragma once

#include <amil/amil.hpp>
#include <amil/boost_graph/arcs.hpp>
#include <amil/boost_graph/call.hpp>
#include <amil/boost_graph/embeddings.hpp>
#include <amil/boost_graph/named_properties.hpp>
#include <amil/boost_graph/requirements.hpp>
#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/columns.hpp>
#include <amil/props.hpp>
#include <amil/result.hpp>

#include <cstddef>
#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace amil {
namespace detail {

template <class Graph, class AttributeMap, class EmbeddingMap, class WeightMap, class NameMaps>
result embed_graph(const Graph& graph,
                   const property_maps<AttributeMap, EmbeddingMap, WeightMap, NameMaps>& maps,
                   call& job) {
  if (!job.given().attributes.empty() || !job.given().weights.empty()) {
    throw error(AMIL_INVALID_OPTION,
                "options.attributes and options.weights name dynamic_properties. With "
                "amil::props, pass the maps themselves.");
  }
  const vertex_rows<Graph> rows(graph);
  const vertex_namer name = rows.namer();
  job.fit_dimensions(fixed_length(rows.list(), maps.embedding_map, name));

  job.name_vertices(rows.list(), maps.names);
  vertex_attributes attributes(rows.list(), maps.attribute_map, name, job.pool(), job.names());
  if constexpr (is_given<AttributeMap> && !is_column_maps<AttributeMap>) {
    job.fit_columns(attributes.matrix, maps.column_count);
  }
  const simple_graph simple =
      job.build(collect_arcs(graph, rows, maps.weight_map, job.pool()), rows.list().size());
  return job.run(simple, attributes, name, [&](const embedding& vectors) {
    write_embedding(rows.list(), maps.embedding_map, vectors, job.pool());
  });
}

template <class Graph>
result embed_graph(const Graph& graph, boost::dynamic_properties& properties, call& job) {
  const named_properties of_vertices(properties, typeid(vertex_of<Graph>), "vertex");
  const named_properties of_edges(properties, typeid(edge_of<Graph>), "edge");
  const bool has_embedding = of_vertices.embedding_map() != nullptr;

  const vertex_rows<Graph> rows(graph);
  const std::vector<boost::any> keys(rows.list().begin(), rows.list().end());
  vertex_attributes attributes(keys, no_map{}, rows.namer(), job.pool());
  of_vertices.read(job.given().attributes, job.earlier_model(), keys, attributes.tables);
  const auto arcs = [&] {
    if (job.given().weights.empty()) return collect_arcs(graph, rows, no_map{}, job.pool());
    const auto weights =
        boost::make_function_property_map<edge_of<Graph>>(of_edges.numeric(job.given().weights));
    return collect_arcs(graph, rows, weights, job.pool());
  };
  const simple_graph simple = job.build(arcs(), keys.size());

  return job.run(simple, attributes, rows.namer(), [&](const embedding& vectors) {
    std::vector<std::string> texts = rows_as_text(vectors, job.pool());
    if (!has_embedding) {
      properties.property(named_properties::embedding_name, make_text_map<vertex_of<Graph>>());
    }
    boost::dynamic_property_map& map = *of_vertices.embedding_map();
    for (std::size_t row = 0; row < keys.size(); ++row) map.put(keys[row], std::move(texts[row]));
  });
}

// Each overload of meets_requirements says what is wrong in one sentence, and no more.
template <class Graph, class Props>
constexpr bool meets_requirements(const Props*) {
  static_assert(sizeof(Props*) == 0,
                "amil_embed needs amil::props(attribute_map, embedding_map), or a "
                "boost::dynamic_properties that is not const.");
  return false;
}

template <class Graph>
constexpr bool meets_requirements(boost::dynamic_properties*) {
  return true;
}

template <class Graph, class AttributeMap, class EmbeddingMap, class WeightMap, class NameMaps>
constexpr bool meets_requirements(
    const property_maps<AttributeMap, EmbeddingMap, WeightMap, NameMaps>*) {
  constexpr bool attributes = gives_attributes<AttributeMap, vertex_of<Graph>>();
  constexpr bool embeddings = is_embedding_map<EmbeddingMap, vertex_of<Graph>>();
  constexpr bool weights = !is_given<WeightMap> || is_weight_map<WeightMap, edge_of<Graph>>();
  static_assert(attributes || !is_column_maps<AttributeMap>,
                "amil_embed needs each of amil::columns() to be a readable map from vertices to "
                "text, or to values of the column's kind.");
  static_assert(attributes || is_column_maps<AttributeMap>,
                "amil_embed needs an attribute map from vertices to a number, a range of numbers, "
                "or a range of (column, value) pairs.");
  static_assert(embeddings || !attributes,
                "amil_embed needs a writable embedding map from vertices to a range of float or "
                "double.");
  static_assert(weights || !embeddings || !attributes,
                "amil_embed needs a weight map from edges to numbers.");
  return attributes && embeddings && weights;
}

template <class Graph, class Props>
result check_and_embed([[maybe_unused]] const Graph& graph, [[maybe_unused]] Props& props,
                       [[maybe_unused]] call&& job) {
  static_assert(is_embeddable_graph<Graph>(),
                "amil_embed needs a Vertex List Graph that is also an Incidence Graph or an Edge "
                "List Graph.");
  if constexpr (is_embeddable_graph<Graph>()) {
    if constexpr (meets_requirements<Graph>(static_cast<Props*>(nullptr))) {
      return embed_graph(graph, props, job);
    }
  }
  std::terminate();  // Not reached: an assertion has failed.
}

}  // namespace detail

// Trains a model on the graph, and writes each vertex's embedding. `props` is amil::props(...) or
// a boost::dynamic_properties. If it throws, the caller's properties are as they were.
template <class Graph, class Props>
result amil_embed(const Graph& graph, Props&& props, const options& given = {},
                  const library& library = library::linked()) {
  return detail::check_and_embed(graph, props, detail::call(given, library));
}

// Writes the embeddings that a trained model gives, on any graph with the model's columns.
template <class Graph, class Props>
result amil_apply(const Graph& graph, Props&& props, const model& trained,
                  const options& given = {}) {
  return detail::check_and_embed(graph, props, detail::call(given, trained.library(), trained));
}

}  // namespace amil
