#include "adapters/files/graph/edge_table.hpp"

#include <fmt/format.h>

#include "adapters/files/error.hpp"
#include "adapters/files/layouts/edge_ends.hpp"
#include "adapters/files/layouts/edge_header.hpp"
#include "adapters/files/layouts/edge_weights.hpp"
#include "adapters/files/layouts/false_edges.hpp"
#include "adapters/files/layouts/other_layouts.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {

text_edges open_edge_list(const input_file& file, const dataset_request& request,
                          const id_test& is_known_id) {
  if (file.format() == file_format::parquet) return {open_parquet(file)};
  first_rows head(file, true);
  if (head.rows().empty()) return {open_edge_rows(file, std::move(head), request, is_known_id)};
  const bool told = !request.source_column.empty() || !request.target_column.empty();
  if (!told && !named_ends(head.rows()[0].cells)) {
    if (auto matrix = open_text_matrix(file, head)) return std::move(*matrix);
    refuse_other_edge_layouts(file, head);
  }
  if (head.width() < 2) {
    throw error(
        fmt::format("{}:{}: an edge needs two ids, separated by a space, a tab, a comma "
                    "or a semicolon, but this row is {}.",
                    file.name(), head.rows()[0].line, shown(head.rows()[0].cells[0])));
  }
  return {open_edge_rows(file, std::move(head), request, is_known_id)};
}

pair_columns choose_edge_columns(const table& edges, const dataset_request& request,
                                 dataset_summary& summary) {
  const table_outline& outline = edges.outline();
  if (edges.width() < 2) edges.file().fail("an edge needs two ids, but it has one column.");
  summary.edge_format = outline.format;
  summary.notes.insert(summary.notes.end(), outline.notes.begin(), outline.notes.end());
  const column_pair ends = choose_ends(edges, request, summary);
  pair_columns chosen{ends.first, ends.second, choose_weight(edges, request, ends, summary)};
  if (chosen.weight) {
    summary.weight_column = outline.columns[*chosen.weight];
    chosen.decimal_mark = weight_decimal_mark(edges, *chosen.weight);
  }
  for (std::size_t column = 0; column < edges.width(); ++column) {
    if (column == chosen.source || column == chosen.target || column == chosen.weight) continue;
    check_signs(edges, column, request, summary);
    if (!chosen.weight && request.weight_column.empty()) refuse_all_pairs(edges, ends, column);
    summary.ignored_edge_columns.push_back(outline.columns[column]);
  }
  return chosen;
}

}  // namespace amil::files
