#include "adapters/cli/results/neighbour_table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "adapters/files/embedding/escape.hpp"

namespace amil::cli {
namespace {

// As "{:.6f}" in a fifth of its time, which would otherwise exceed that of a search.
void append_six_places(std::string& out, float score) {
  const long long millionths = std::llrint(std::abs(double{score}) * 1e6);
  if (score < 0 && millionths > 0) out += '-';
  out += fmt::format_int(millionths / 1'000'000).c_str();
  const std::size_t point = out.size();
  out += fmt::format_int(1'000'000 + millionths % 1'000'000).c_str();
  out[point] = '.';
}

}  // namespace

neighbour_table::neighbour_table(table_output& table, const embedded_graph& graph,
                                 std::string_view score_name, std::string_view shown_name)
    : table_(table), graph_(graph) {
  const std::string own = files::csv_cell(fmt::format("id_{}", shown_name));
  const std::string other = files::csv_cell(fmt::format("neighbour_{}", shown_name));
  table.write(graph.shown() ? table.line({"id", "rank", "neighbour", score_name, own, other})
                            : table.line({"id", "rank", "neighbour", score_name}));
}

void neighbour_table::write(std::span<const std::uint32_t> queries,
                            std::span<const std::uint32_t> neighbours,
                            std::span<const float> scores) {
  if (queries.empty()) return;
  const std::size_t top = neighbours.size() / queries.size();
  const char separator = table_.separator();
  const auto& shown = graph_.shown();
  table_.write_lines(queries.size(), [&](std::size_t list) {
    const std::string id = id_cell(graph_.ids(), queries[list]);
    std::string lines;
    for (std::size_t rank = 0; rank < top && neighbours[list * top + rank] != no_vertex; ++rank) {
      const std::uint32_t neighbour = neighbours[list * top + rank];
      (lines += id) += separator;
      (lines += fmt::format_int(rank + 1).c_str()) += separator;
      (lines += id_cell(graph_.ids(), neighbour)) += separator;
      append_six_places(lines, scores[list * top + rank]);
      if (shown) {
        (lines += separator) += files::csv_cell((*shown)[queries[list]]);
        (lines += separator) += files::csv_cell((*shown)[neighbour]);
      }
      lines += '\n';
    }
    return lines;
  });
}

}  // namespace amil::cli
