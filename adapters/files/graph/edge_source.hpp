// The edges of any format, before it is known what their ids mean.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "adapters/files/dataset.hpp"
#include "adapters/files/graph/edge_table.hpp"

namespace amil::files {

struct edge_source {
  input_file file;
  // Text formats have a table, and the others numbers.
  std::shared_ptr<const table> rows{};
  pair_columns columns{};
  std::optional<arc_list> numbers{};
  std::optional<std::uint64_t> matrix_size{};
  std::optional<std::uint64_t> matrix_columns{};  // if it is two-sided
  text_list declared{};  // this rank's share of the ids around a matrix, with or without edges
};

// `graphml_edges` is null unless the file is GraphML.
edge_source open_edges(const input_file& file, std::shared_ptr<const table> graphml_edges,
                       const dataset_request& request, const id_test& is_known_id,
                       dataset_summary& summary);

}  // namespace amil::files
