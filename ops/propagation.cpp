#include "ops/propagation.hpp"

#include <cmath>
#include <numeric>

#include "ops/parallel.hpp"
#include "ops/simd/kernels.hpp"
#include "ops/sparse.hpp"

namespace amil::ops {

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

void propagation::apply(const_view x, view out, precision reads) {
  if (reads == precision::half) {
    apply_as<half>(x, out, simd().scale_rows_to_half, simd().sum_half_rows);
  } else {
    apply_as<float>(x, out, simd().scale_rows, simd().sum_rows);
  }
}

template <class Stored, class Scale, class Sum>
void propagation::apply_as(const_view x, view out, Scale scale, Sum sum) {
  const std::size_t stride = matrix::stride_for(x.columns);
  table_.clear();
  table_.resize(halo_.table_rows() * stride * sizeof(Stored));
  const basic_view<Stored> table{reinterpret_cast<Stored*>(table_.data()), halo_.table_rows(),
                                 x.columns, stride};
  parallel_blocks(x.rows, rows_per_block(x.columns), [&](std::size_t first, std::size_t count) {
    scale(x.row_range(first, count), &inner_[first], table.row_range(first, count));
  });

  for (std::size_t round = 0; round < halo_.rounds(); ++round) {
    halo_.fetch(round, table_.data(), stride * sizeof(Stored));
    const csr& edges = halo_.edges(round);
    const bool last = round + 1 == halo_.rounds();
    parallel_rows(edges.offsets, gathers_per_task(x.columns),
                  [&](std::size_t first, std::size_t count) {
                    sum({.begins = &edges.offsets[first],
                         .ends = &edges.offsets[first + 1],
                         .indices = edges.indices.data(),
                         .weights = edges.values_or_null(),
                         .factors = last ? &outer_[first] : nullptr,
                         .own = first,
                         .own_weight = round == 0 ? unit_weight_ : 0,
                         .start_from_out = round > 0},
                        table, out.row_range(first, count));
                  });
  }
}

}  // namespace amil::ops
