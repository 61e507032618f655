#include "adapters/files/graph/edge_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adapters/files/collective.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/formats/sparse_matrix.hpp"

namespace amil::files {
namespace {

void check_binary_weights(const input_file& file, const arc_list& arcs) {
  together(file.ranks(), [&] {
    const auto bad = std::ranges::find_if(
        arcs.weights, [](float weight) { return !std::isfinite(weight) || weight < 0; });
    if (bad == arcs.weights.end()) return;
    const std::size_t arc = bad - arcs.weights.begin();
    file.fail(
        fmt::format("the pair {}, {} has the weight {}, and weights must be finite and at "
                    "least 0. Correct it, or pass --weight-column none.",
                    arcs.sources[arc], arcs.targets[arc], *bad));
  });
}

}  // namespace

edge_source open_edges(const input_file& file, std::shared_ptr<const table> graphml_edges,
                       const dataset_request& request, const id_test& is_known_id,
                       dataset_summary& summary) {
  edge_source edges{file, std::move(graphml_edges)};
  if (file.holds_rows()) {
    const text_edges text = open_edge_list(file, request, is_known_id);
    edges.rows = text.rows;
    if (text.numbered) edges.matrix_size = text.names.size();
    const shares own(file.ranks(), text.numbered ? 0 : text.names.size());
    for (std::size_t i = 0; i < own.count(); ++i)
      edges.declared.push_back(text.names[own.first() + i]);
  }
  if (edges.rows) {
    edges.columns = choose_edge_columns(*edges.rows, request, summary);
    return edges;
  }
  const bool weights = !is_none(request.weight_column);
  if (file.format() == file_format::npy) {
    const npy_array array(file);
    summary.edge_format = array.description();
    edges.numbers = read_npy_pairs(array, weights);
    if (edges.numbers->weighted) summary.weight_column = "column 3";
  } else {
    auto matrix = read_sparse_matrix(file, weights ? matrix_use::weighted_arcs : matrix_use::arcs);
    if (matrix.rows != matrix.columns && request.bipartite != true && request.more_edges.empty()) {
      file.fail(
          fmt::format("an adjacency matrix is square, but this one is {} x {}. If it holds "
                      "attributes, pass it as --features; if it links two sides, add --bipartite.",
                      matrix.rows, matrix.columns));
    }
    summary.edge_format = matrix.format;
    edges.matrix_size = matrix.rows;
    edges.numbers = std::move(matrix.entries);
    edges.matrix_columns = matrix.columns;
    if (edges.numbers->weighted) summary.weight_column = "values";
  }
  if (file.format() != file_format::matrix_market) check_binary_weights(file, *edges.numbers);
  return edges;
}

}  // namespace amil::files
