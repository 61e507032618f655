#include "plugin/views/row_weigher.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::views {

std::vector<std::uint32_t> types_with_tables(const input::attribute_table& attributes) {
  std::vector<std::uint32_t> types;
  for (const input::column_group& group : attributes.groups()) {
    if (group.type && std::ranges::count(types, *group.type) == 0) types.push_back(*group.type);
  }
  return types;
}

row_weigher::row_weigher(const job& work, const preparation& prepared)
    : table_(work.attributes),
      names_(work.graph.names),
      scales_(prepared.columns),
      columns_(view_sizes(prepared.recipe, 1, table_.columns()).weighted),
      zero_rows_are_missing_(prepared.zero_rows_are_missing != 0),
      types_(types_with_tables(table_)),
      centred_(std::max<std::size_t>(types_.size(), 1)) {
  auto group = table_.groups().begin();
  for (std::uint32_t j = 0; j < table_.columns(); ++j) {
    if (scales_.logarithm_weights(0, j) > 0) logarithmic_.push_back(j);
    weighted_ones_.push_back(weighted(1, j));
    if (weighted(0, j) == 0) continue;
    while (!types_.empty() && j >= group->first + group->width) ++group;
    for (std::size_t table = 0; table < centred_.size(); ++table) {
      if (types_.empty() || group->type.value_or(types_[table]) == types_[table]) {
        centred_[table].push_back(j);
      }
    }
  }
}

std::size_t row_weigher::table_of(std::size_t row) const {
  if (types_.size() < 2) return 0;
  return (std::ranges::find(types_, names_.type_of(row)) - types_.begin()) % types_.size();
}

float row_weigher::logarithm(float scaled, std::size_t column) const {
  const float size = std::abs(scaled);
  const bool is_own_logarithm = size * size == size;  // 0 and 1, without a branch between them.
  return scales_.logarithm_weights(0, column) *
             (is_own_logarithm ? scaled : std::copysign(std::log2(1 + size), scaled)) -
         scales_.offsets(0, column);
}

float row_weigher::weighted(float value, std::size_t column) const {
  const float within = std::min(std::max(value, scales_.lows(0, column)), scales_.highs(0, column));
  const float scaled = (within - scales_.centres(0, column)) * scales_.factors(0, column);
  return scales_.logarithm_weights(0, column) > 0 ? logarithm(scaled, column) : scaled;
}

void row_weigher::weigh_dense(std::size_t first, ops::view out) const {
  const ops::view given = out.column_range(0, table_.columns());
  table_.read(first, given);
  std::vector<bool> missing(out.rows);
  for (std::size_t i = 0; i < out.rows; ++i) {
    missing[i] = table_.missing(first + i) ||
                 (zero_rows_are_missing_ && ops::any_rows(given).is_zero_row(i));
  }
  ops::clamp_columns(scales_.lows.row(0), scales_.highs.row(0), given);
  ops::standardise(given, scales_.centres.row(0), scales_.factors.row(0), given);
  for (std::size_t i = 0; i < out.rows; ++i) {
    for (const std::uint32_t j : logarithmic_) out(i, j) = logarithm(out(i, j), j);
    if (types_.size() > 1) {
      const std::uint32_t type = names_.type_of(first + i);
      for (const input::column_group& group : table_.groups()) {
        if (group.type.value_or(type) != type) std::fill_n(&out(i, group.first), group.width, 0);
      }
    }
    std::fill(out.row(i) + given.columns, out.row(i) + out.columns, 1);
    if (missing[i]) std::fill_n(out.row(i), out.columns, 0);
  }
  ops::normalise_rows(out);
}

void row_weigher::weigh_sparse(std::size_t row, ops::row_writer& out) const {
  const ops::csr& x = table_.sparse();
  if (table_.missing(row) || (zero_rows_are_missing_ && x.row(row).empty())) return;
  const std::vector<std::uint32_t>& centred = centred_[table_of(row)];
  auto zero = centred.begin();
  for (std::size_t e = x.offsets[row]; e < x.offsets[row + 1]; ++e) {
    const std::uint32_t j = x.indices[e];
    for (; zero != centred.end() && *zero <= j; ++zero) {
      if (*zero < j) out.add(*zero, weighted(0, *zero));
    }
    out.add(j, x.values[e] == 1 ? weighted_ones_[j] : weighted(x.values[e], j));
  }
  for (; zero != centred.end(); ++zero) out.add(*zero, weighted(0, *zero));
  if (columns_ > x.columns) out.add(static_cast<std::uint32_t>(x.columns), 1);
}

weighted_rows row_weigher::weigh(std::span<const std::uint32_t> rows) const {
  weighted_rows made;
  if (table_.is_sparse()) {
    const auto write = [&](std::size_t first, std::size_t count, ops::row_writer& out) {
      for (const std::uint32_t row : rows.subspan(first, count)) {
        weigh_sparse(row, out);
        out.end_row();
      }
    };
    made.by_row = ops::build_by_rows(rows.size(), columns_, ops::rows_per_product(0), write);
    ops::normalise_rows(made.by_row);
    return made;
  }
  made.dense.reshape(rows.size(), columns_);
  const auto read_runs = [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first, end = first; i < first + count; i = end) {
      while (end < first + count && rows[end] - rows[i] == end - i) ++end;
      weigh_dense(rows[i], made.dense.row_range(i, end - i));
    }
  };
  ops::parallel_blocks(rows.size(), ops::rows_per_product(columns_), read_runs);
  return made;
}

}  // namespace amil::views
