// amil_embed and amil_apply for a Parallel BGL distributed adjacency_list. Every rank makes the
// call, and gets its own vertices' embeddings and the same model. docs/cluster.md has an example.
#pragma once

#include <boost/graph/use_mpi.hpp>
// use_mpi.hpp must come before any other part of Boost.Graph.
#include <boost/graph/distributed/adjacency_list.hpp>
#include <boost/graph/distributed/mpi_process_group.hpp>

#include <amil/amil_embed.hpp>
#include <amil/mpi_communicator.hpp>
#include <amil/parallel_bgl/global_ids.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace amil {
namespace detail {

// A rank without vertices learns the lengths of attributes and embeddings from the others.
inline std::size_t largest_on_any_rank(std::size_t mine, const amil_communicator& ranks) {
  auto largest = static_cast<double>(mine);
  collective(ranks.all_reduce(ranks.context, &largest, 1, AMIL_MAX_DOUBLE));
  return static_cast<std::size_t>(largest);
}

inline void agree_on_columns(attribute_rows& attributes, const amil_communicator& ranks) {
  const std::size_t columns = largest_on_any_rank(attributes.columns(), ranks);
  attributes.widen(columns);
  if (attributes.columns() != columns) {
    throw error(AMIL_INVALID_INPUT, "The vertices of rank " + std::to_string(ranks.rank) +
                                        " have " + std::to_string(attributes.columns()) +
                                        " attributes, but those of another rank have " +
                                        std::to_string(columns) + ".");
  }
}

template <class Graph, class AttributeMap, class EmbeddingMap, class WeightMap>
result embed_own_vertices(const Graph& graph,
                          const property_maps<AttributeMap, EmbeddingMap, WeightMap>& maps,
                          call job, mpi_communicator& ranks) {
  const amil_communicator& table = *ranks.get();
  const auto [first, last] = vertices(graph);
  const std::vector<vertex_of<Graph>> own(first, last);
  const global_ids<Graph> ids(graph, own, table);
  const vertex_namer name = [&](std::size_t row) { return ids.name(ids(own[row])); };

  const std::optional<std::size_t> own_length = fixed_length(own, maps.embedding_map, name);
  const std::size_t longest = largest_on_any_rank(own_length.value_or(0), table);
  if (longest != 0) job.fit_dimensions(longest);
  job.fit_dimensions(own_length);

  vertex_attributes attributes(own, maps.attribute_map, name, job.pool());
  attributes.tables.shared_by_ranks = true;
  if constexpr (is_given<AttributeMap> && !is_column_maps<AttributeMap>) {
    agree_on_columns(attributes.matrix, table);
    job.fit_columns(attributes.matrix, maps.column_count);
  }
  const vertex_namer name_id = [&](std::size_t id) { return ids.name(id); };
  const simple_graph simple =
      job.build(list_arcs(graph, ids, maps.weight_map, name_id), own.size(), &table);
  return job.run(simple, attributes, name, [&](const embedding& vectors) {
    collective(ranks.conclude() ? 1 : 0);  // No rank writes unless all can.
    write_embedding(own, maps.embedding_map, vectors, job.pool());
  });
}

// Rethrows this rank's exception, or the one of another rank that caused it.
[[noreturn]] inline void fail_on_all_ranks(mpi_communicator& ranks) {
  try {
    throw;
  } catch (const error& cause) {
    ranks.announce(cause.status(), cause.what());
  } catch (const std::bad_alloc&) {
    ranks.announce(AMIL_OUT_OF_MEMORY, "Out of memory.");
  } catch (const std::exception& cause) {
    ranks.announce(AMIL_CALLBACK_FAILED, cause.what());
  } catch (...) {
    ranks.announce(AMIL_CALLBACK_FAILED, "A callback or a property map threw an exception.");
  }
  const auto& fault = ranks.conclude();
  if (!fault || fault->rank == static_cast<int>(ranks.get()->rank)) throw;
  throw error(static_cast<amil_status>(fault->code), fault->message);
}

template <class Graph, class Props>
result embed_distributed(const Graph& graph, const Props& maps, const options& given,
                         const library& library, const std::optional<model>& applied) {
  static_assert(meets_requirements<Graph>(static_cast<const Props*>(nullptr)));
  synchronize(graph.process_group());  // Delivers the edges that other ranks have added.
  mpi_communicator ranks(communicator(graph.process_group()));
  try {
    result done = embed_own_vertices(graph, maps, call(given, library, applied), ranks);
    collective(ranks.conclude() ? 1 : 0);
    return done;
  } catch (...) {
    fail_on_all_ranks(ranks);
  }
}

}  // namespace detail

template <class OutEdges, class Group, class Vertices, class Distribution, class Direction,
          class VertexData, class EdgeData, class GraphData, class Edges, class Props>
result amil_embed(
    const boost::adjacency_list<OutEdges, boost::distributedS<Group, Vertices, Distribution>,
                                Direction, VertexData, EdgeData, GraphData, Edges>& graph,
    Props&& props, const options& given = {}, const library& library = library::linked()) {
  return detail::embed_distributed(graph, props, given, library, std::nullopt);
}

template <class OutEdges, class Group, class Vertices, class Distribution, class Direction,
          class VertexData, class EdgeData, class GraphData, class Edges, class Props>
result amil_apply(
    const boost::adjacency_list<OutEdges, boost::distributedS<Group, Vertices, Distribution>,
                                Direction, VertexData, EdgeData, GraphData, Edges>& graph,
    Props&& props, const model& trained, const options& given = {}) {
  return detail::embed_distributed(graph, props, given, trained.library(), trained);
}

}  // namespace amil
