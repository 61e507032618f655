// GraphML that repeats the input's data beside the embedding. Keys are declared anew, each
// with its old type if that is standard and holds its values, so that the output opens even where
// the input did not.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "adapters/files/dataset.hpp"
#include "adapters/files/formats/graphml.hpp"
#include "adapters/files/graph/edge_source.hpp"

namespace amil::files {

// The input as pieces of XML, which this rank will write.
struct carried_data {
  std::string keys;
  std::string graph_data;
  bool directed = false;
  std::vector<bool> edges_directed;   // of a GraphML input
  std::optional<text_list> vertices;  // from a table; a matrix is written from the attributes
  std::vector<std::string> edges;

  void carry_graph(const graphml_graph& graph);
  // For other inputs. Weighted edges in both directions must stay directed, or they would add up.
  void choose_direction(const amil_arcs& arcs, const ops::ranks& ranks);
  // In the order of this rank's rows of the table.
  text_list carry_vertices(const table& rows, std::optional<std::size_t> id_column);
  // With the names of the ends of each of this rank's edges.
  void carry_edges(const edge_source& source, const text_list& sources, const text_list& targets,
                   const arc_list& arcs);
  std::uint64_t bytes() const;
};

std::string graphml_opening(const dataset& data, std::size_t dimensions);
void append_graphml_vertex(std::string& out, const dataset& data, std::size_t row,
                           std::span<const float> values);
constexpr std::string_view graphml_closing = "</graph>\n</graphml>\n";

}  // namespace amil::files
