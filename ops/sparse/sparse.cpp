#include "ops/sparse/sparse.hpp"

#include <algorithm>
#include <cassert>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {

std::size_t any_rows::rows() const { return dense() ? dense()->rows : sparse().count; }

std::size_t any_rows::columns() const {
  return dense() ? dense()->columns : sparse().by_row->columns;
}

std::size_t any_rows::entries() const {
  if (dense()) return rows() * columns();
  const buffer<std::uint64_t>& offsets = sparse().by_row->offsets;
  return offsets[sparse().first + rows()] - offsets[sparse().first];
}

bool any_rows::is_zero_row(std::size_t i) const {
  if (!dense()) return sparse().by_row->row(sparse().first + i).empty();
  return std::all_of(dense()->row(i), dense()->row(i) + columns(), [](float x) { return x == 0; });
}

std::size_t any_rows::non_zero_rows() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows(); ++i) count += is_zero_row(i) ? 0 : 1;
  return count;
}

any_rows any_rows::row_range(std::size_t first, std::size_t count) const {
  if (dense()) return dense()->row_range(first, count);
  return sparse_rows{sparse().by_row, sparse().by_column, sparse().first + first, count};
}

void copy_rows(const any_rows& x, view out) {
  if (x.dense()) return copy(*x.dense(), out);
  fill(out, 0);
  const csr& by_row = *x.sparse().by_row;
  for (std::size_t i = 0, row = x.sparse().first; i < out.rows; ++i, ++row) {
    for (auto e = by_row.offsets[row]; e < by_row.offsets[row + 1]; ++e) {
      out(i, by_row.indices[e]) = by_row.value(e);
    }
  }
}

void multiply_rows(const any_rows& x, const_view w, view c, const finish& then) {
  if (x.dense()) return multiply(*x.dense(), w, c, then);
  assert(then.where_positive.data == nullptr);
  const csr& by_row = *x.sparse().by_row;
  const auto offsets = std::span(by_row.offsets).subspan(x.sparse().first, c.rows + 1);
  parallel_rows(offsets, gathers_per_task(c.columns), [&](std::size_t first, std::size_t count) {
    const view out = c.row_range(first, count);
    simd().sum_rows({.begins = &offsets[first],
                     .ends = &offsets[first + 1],
                     .indices = by_row.indices.data(),
                     .weights = by_row.values_or_null(),
                     .start_from_out = then.into == store::add},
                    w, out);
    if (then.bias != nullptr || then.relu) simd().activate(out, then.bias, then.relu);
  });
}

void add_transposed_product(const any_rows& x, const_view y, view c) {
  if (x.dense()) return multiply(transposed(*x.dense()), y, c, {.into = store::add});
  const sparse_rows& run = x.sparse();
  const csr& by_column = *run.by_column;
  if (run.count == by_column.columns) {
    return multiply_rows(sparse_rows{&by_column, nullptr, 0, c.rows}, y, c, {.into = store::add});
  }
  // Of each column, only the entries within the run count.
  const std::size_t grain = gathers_per_task(c.columns);
  parallel_rows(by_column.offsets, grain, [&](std::size_t first, std::size_t count) {
    buffer<std::uint64_t> begins(count);
    buffer<std::uint64_t> ends(count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto column = by_column.row(first + i);
      const auto entry_of = [&](std::size_t row) {
        return by_column.offsets[first + i] +
               (std::ranges::lower_bound(column, row) - column.begin());
      };
      begins[i] = entry_of(run.first);
      ends[i] = entry_of(run.first + run.count);
    }
    simd().sum_rows({.begins = begins.data(),
                     .ends = ends.data(),
                     .indices = by_column.indices.data(),
                     .weights = by_column.values_or_null(),
                     .index_base = static_cast<std::uint32_t>(run.first),
                     .start_from_out = true},
                    y, c.row_range(first, count));
  });
}

csr gathered(const csr& from, std::span<const std::uint32_t> rows) {
  csr to{from.columns, buffer<std::uint64_t>(rows.size() + 1, 0), {}, {}};
  for (std::size_t i = 0; i < rows.size(); ++i) to.offsets[i + 1] = from.row(rows[i]).size();
  allocate_entries(to, !from.values.empty());
  parallel_rows(to.offsets, light_block, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      const auto row = from.row(rows[i]);
      std::ranges::copy(row, to.indices.data() + to.offsets[i]);
      if (from.values.empty()) continue;
      std::copy_n(from.values.data() + from.offsets[rows[i]], row.size(),
                  to.values.data() + to.offsets[i]);
    }
  });
  return to;
}

void normalise_rows(csr& x) {
  parallel_rows(x.offsets, 32768, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) {
      simd().normalise_rows({x.values.data() + x.offsets[row], 1, x.row(row).size()}, 1, nullptr);
    }
  });
}

}  // namespace amil::ops
