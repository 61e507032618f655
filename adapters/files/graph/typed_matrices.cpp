#include "adapters/files/graph/typed_matrices.hpp"

#include <amil/library.hpp>

#include <algorithm>

namespace amil::files {

std::shared_ptr<const amil_table> as_table(const placed_matrix& matrix, const shares& owners,
                                           const ops::ranks& ranks) {
  struct storage {
    ops::buffer<float> values;
    std::string type;
    amil_column column = sized<amil_column>();
    const amil_column* columns = &column;
    amil_table table = sized<amil_table>();
  };
  const attribute_rows& rows = *matrix.rows;
  ops::buffer<float> values(rows.rows * rows.columns, 0);
  for_each_piece(ranks, rows.rows, [&](std::size_t row) {
    rows.visit_row(row,
                   [&](auto column, float value) { values[row * rows.columns + column] = value; });
  });
  auto counts = owners.split(matrix.match.first_vertex + sum_before(ranks, rows.rows), rows.rows);
  for (std::uint64_t& count : counts) count *= rows.columns;

  const auto kept = std::make_shared<storage>();
  kept->values = ranks.exchange(ops::parcels<float>{std::move(values), counts}).items;
  kept->type = matrix.match.type;
  kept->column.name = "attributes";
  kept->column.kind = AMIL_VECTOR;
  kept->column.rows = kept->table.rows = kept->values.size() / rows.columns;
  kept->column.width = rows.columns;
  kept->column.values = kept->values.data();
  kept->table.column_count = 1;
  kept->table.columns = &kept->columns;
  kept->table.type = kept->type.c_str();
  return {kept, &kept->table};
}

std::shared_ptr<attribute_rows> side_by_side(std::vector<placed_matrix> matrices,
                                             const shares& owners, const ops::ranks& ranks) {
  // By name, so that a model finds its columns whatever the order of the flags.
  std::ranges::sort(matrices, {}, [](auto& each) { return std::string_view(each.match.type); });
  ops::buffer<std::uint8_t> missing(owners.count(), 1);
  sparse_matrix all;
  all.rows = owners.total();
  all.entries.weighted = true;
  for (const auto& [rows, match] : matrices) {
    const attribute_rows& own = *rows;
    const std::uint64_t total_rows = ranks.total(own.rows);
    const std::uint64_t first = match.first_vertex + sum_before(ranks, own.rows);
    for (std::uint64_t row = 0; row < own.rows; ++row) {
      own.visit_row(row, [&](std::uint32_t column, float value) {
        all.entries.sources.push_back(first + row);
        all.entries.targets.push_back(all.columns + column);
        all.entries.weights.push_back(value);
      });
    }
    all.columns += own.columns;
    for (std::size_t row = 0; row < missing.size(); ++row) {
      if (owners.first() + row - match.first_vertex < total_rows) missing[row] = 0;
    }
  }
  auto joined = std::make_shared<attribute_rows>(rows_of_matrix(ranks, std::move(all)));
  joined->missing = std::move(missing);
  joined->publish();
  return joined;
}

}  // namespace amil::files
