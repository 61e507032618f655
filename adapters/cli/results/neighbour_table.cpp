#include "adapters/cli/results/neighbour_table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "adapters/files/embedding/escape.hpp"

namespace amil::cli {
namespace {

void append_integer(std::string& out, std::uint64_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

// As "{:.6f}" in a fifth of its time, which would otherwise exceed that of a search.
void append_six_places(std::string& out, float score) {
  const long long millionths = std::llrint(std::abs(double{score}) * 1e6);
  if (score < 0 && millionths > 0) out += '-';
  append_integer(out, millionths / 1'000'000);
  const std::size_t point = out.size();
  append_integer(out, 1'000'000 + millionths % 1'000'000);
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

void neighbour_table::append_id(std::string& text, std::uint32_t vertex) const {
  if (const auto first = graph_.ids().first_number()) return append_integer(text, *first + vertex);
  if (id_cells_) {
    text += (*id_cells_)[vertex];
  } else {
    text += id_cell(graph_.ids(), vertex);
  }
}

void neighbour_table::write(std::span<const std::uint32_t> queries,
                            std::span<const std::uint32_t> neighbours,
                            std::span<const float> scores) {
  if (queries.empty()) return;
  const std::size_t top = neighbours.size() / queries.size();
  const char separator = table_.separator();
  const auto& shown = graph_.shown();
  const files::vertex_ids& ids = graph_.ids();
  if (!id_cells_ && !ids.first_number() && neighbours.size() > ids.size()) {
    id_cells_ = ops::write_texts(ids.size(), [&](std::size_t row, std::string& cell) {
      return std::string_view(cell = id_cell(ids, row));
    });
  }
  const auto append_list = [&](std::string& lines, std::size_t list) {
    const auto own = neighbours.subspan(list * top, top);
    for (std::size_t rank = 0; id_cells_ && rank < top && own[rank] != no_vertex; ++rank) {
      __builtin_prefetch((*id_cells_)[own[rank]].data());
    }
    for (std::size_t rank = 0; rank < top && own[rank] != no_vertex; ++rank) {
      append_id(lines, queries[list]);
      append_integer(lines += separator, rank + 1);
      append_id(lines += separator, own[rank]);
      append_six_places(lines += separator, scores[list * top + rank]);
      if (shown) {
        (lines += separator) += files::csv_cell((*shown)[queries[list]]);
        (lines += separator) += files::csv_cell((*shown)[own[rank]]);
      }
      lines += '\n';
    }
  };
  table_.write_lines(queries.size(), append_list, top);
}

}  // namespace amil::cli
