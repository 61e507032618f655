#include "ops/graph/propagation.hpp"

#include <cmath>
#include <numeric>

#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::ops {

block_access reader_of(const_view x) {
  return [x](std::size_t top, std::size_t left, view block) {
    simd().blend(1, x.row_range(top, block.rows).column_range(left, block.columns), 0, block);
  };
}

block_access blender_of(view x, float a, float b) {
  return [=](std::size_t top, std::size_t left, view block) {
    simd().blend(a, block, b, x.row_range(top, block.rows).column_range(left, block.columns));
  };
}

propagation::propagation(const graph& g, double unit_weight, std::size_t rows_per_piece)
    : halo_(g, rows_per_piece),
      unit_weight_(static_cast<float>(unit_weight)),
      inner_(g.vertices.local()),
      outer_(g.vertices.local()) {
  const csr& a = g.neighbours;
  parallel_rows(a.offsets, 65536, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) {
      const double weight = a.values.empty()
                                ? static_cast<double>(g.degree(row))
                                : std::accumulate(a.values.begin() + a.offsets[row],
                                                  a.values.begin() + a.offsets[row + 1], 0.0);
      const double factor = 1 / std::sqrt(1 + weight / unit_weight);
      inner_[row] = static_cast<float>(factor);
      outer_[row] = static_cast<float>(factor / unit_weight);
    }
  });
}

void propagation::apply(std::size_t columns, const block_access& read, const block_access& write,
                        precision table) {
  const bool several_rounds = halo_.rounds() > 1;
  const std::size_t panel = panel_columns(table, several_rounds);
  for (std::size_t left = 0; left < columns; left += panel) {
    const std::size_t width = std::min(panel, columns - left);
    table_.reshape(halo_.table_rows(), width, table);
    unfinished_.reshape(several_rounds ? inner_.size() : 0, width);
    parallel_blocks(inner_.size(), rows_per_block(width),
                    [&](std::size_t first, std::size_t count) {
                      matrix block(count, width);
                      read(first, left, block);
                      table_.write(first, 0, block, &inner_[first]);
                    });
    for (std::size_t round = 0; round < halo_.rounds(); ++round) {
      halo_.fetch(round, table_.bytes(), table_.row_bytes());
      sum_round(round, left, width, write);
    }
  }
}

void propagation::sum_round(std::size_t round, std::size_t left, std::size_t columns,
                            const block_access& write) {
  const csr& edges = halo_.edges(round);
  const bool last = round + 1 == halo_.rounds();
  parallel_rows(
      edges.offsets, gathers_per_task(columns), [&](std::size_t first, std::size_t count) {
        matrix block(unfinished_.empty() ? count : 0, columns);
        const view sums = unfinished_.empty() ? block.all() : unfinished_.row_range(first, count);
        table_.sum_rows({.begins = &edges.offsets[first],
                         .ends = &edges.offsets[first + 1],
                         .indices = edges.indices.data(),
                         .weights = edges.values_or_null(),
                         .factors = last ? &outer_[first] : nullptr,
                         .own = first,
                         .own_weight = round == 0 ? unit_weight_ : 0,
                         .start_from_out = round > 0},
                        sums);
        if (last) write(first, left, sums);
      });
}

void propagation::release() {
  table_ = {};
  unfinished_ = {};
}

}  // namespace amil::ops
