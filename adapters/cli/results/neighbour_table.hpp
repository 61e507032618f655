// Ranked lists of vertices as rows of id, rank, neighbour and score.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "adapters/cli/job/embedded_graph.hpp"
#include "adapters/cli/results/table_output.hpp"

namespace amil::cli {

class neighbour_table {
 public:
  // Writes the header. With --show-column, two more columns show both vertices of a row.
  neighbour_table(table_output& table, const embedded_graph& graph, std::string_view score_name,
                  std::string_view shown_name);

  // Lists of one length, one for each query, that may end in `no_vertex`.
  void write(std::span<const std::uint32_t> queries, std::span<const std::uint32_t> neighbours,
             std::span<const float> scores);

 private:
  void append_id(std::string& text, std::uint32_t vertex) const;

  table_output& table_;
  const embedded_graph& graph_;
  std::optional<files::text_list> id_cells_;  // Once the lists are long enough to repeat ids.
};

}  // namespace amil::cli
