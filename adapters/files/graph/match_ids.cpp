#include "adapters/files/graph/match_ids.hpp"

#include <tbb/task_arena.h>

#include <set>

#include "adapters/files/error.hpp"

namespace amil::files {
namespace {

std::string_view advice_on(amil_remedy remedy) {
  switch (remedy) {
    case AMIL_SET_SIDES:
      return "\nIf sources and targets are different things, pass --bipartite. If they are not, "
             "pass --bipartite no.";
    case AMIL_SET_INDEX_BASE:
      return "\nIf the rows count from 1, add --index-base 1. If from 0, --index-base 0.";
    case AMIL_SET_ID_COLUMN:
      return "\nIf another column holds the ids, name it with --id-column; if row i is vertex i, "
             "pass --id-column none.";
    case AMIL_SET_TYPES:
      return "\nGive each type a table with its ids: --source-features and --target-features, or "
             "--features TYPE=FILE with --edges TYPE:TYPE=FILE.";
    default:
      return "";
  }
}

// Neo4j names a group of ids even where there is just one.
bool drop_lone_type(std::deque<edge_columns>& sources, std::deque<vertex_source>& vertices,
                    const dataset_request& request) {
  std::set<std::string> types;
  for (const edge_columns& edges : sources) types.insert({edges.source_type, edges.target_type});
  for (const vertex_source& list : vertices) types.insert(list.type);
  types.erase("");
  if (types.size() != 1 || request.bipartite == true || types.contains("source") ||
      types.contains("target")) {
    return false;
  }
  for (edge_columns& edges : sources) edges.source_type = edges.target_type = "";
  for (vertex_source& list : vertices) list.type.clear();
  return true;
}

}  // namespace

amil::numbering match_ids(std::deque<edge_columns>& sources, std::deque<vertex_source>& vertices,
                          const dataset_request& request, const amil_communicator* communicator) {
  auto sides = request.bipartite ? request.bipartite : sources.front().declared_sides();
  if (drop_lone_type(sources, vertices, request)) sides = false;
  std::vector<const amil_edges*> edges;
  edges.reserve(sources.size());
  for (edge_columns& each : sources) edges.push_back(each.view());
  std::vector<const amil_vertices*> lists;
  lists.reserve(vertices.size());
  for (vertex_source& each : vertices) lists.push_back(each.view());
  auto fault = sized<amil_id_fault>();
  const amil_graph_input input{sizeof input,
                               edges.data(),
                               edges.size(),
                               lists.data(),
                               lists.size(),
                               !sides   ? AMIL_SIDES_UNKNOWN
                               : *sides ? AMIL_TWO_SIDES
                                        : AMIL_ONE_SIDE,
                               !request.index_base        ? AMIL_BASE_UNKNOWN
                               : *request.index_base == 0 ? AMIL_FROM_ZERO
                                                          : AMIL_FROM_ONE,
                               communicator,
                               &fault};
  try {
    return amil::numbering(input, options{{"threads", tbb::this_task_arena::max_concurrency()}});
  } catch (const amil::error& cause) {
    if (cause.status() != AMIL_INVALID_INPUT) throw;
    std::string message = fault.cause.message + std::string(advice_on(fault.remedy));
    const auto fail_in = [&](const input_file& file, const table* rows) {
      if (rows == nullptr || fault.row < 0) file.fail(message);
      rows->fail_at_row(fault.row, [&](const table_row&) { return message; });
    };
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const edge_source& source = sources[i].source;
      if (edges[i] == fault.edges) fail_in(source.file, source.rows.get());
    }
    for (std::size_t i = 0; i < lists.size(); ++i) {
      if (lists[i] == fault.vertices) fail_in(vertices[i].file, vertices[i].rows.get());
    }
    throw error(cause.what());
  }
}

}  // namespace amil::files
