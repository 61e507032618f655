#include "ops/row_store.hpp"

#include <numeric>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {

void row_store::reshape(std::size_t rows, std::size_t columns, ops::precision width) {
  rows_ = rows;
  columns_ = columns;
  precision_ = width;
  bytes_.clear();
  bytes_.resize(rows * row_bytes());
}

template <class T, class Self>
basic_view<T> row_store::block_of(Self& self, std::size_t top, std::size_t left, const_view shape) {
  const std::size_t stride = matrix::stride_for(self.columns_);
  return {reinterpret_cast<T*>(self.bytes_.data()) + top * stride + left, shape.rows, shape.columns,
          stride};
}

void row_store::write(std::size_t top, std::size_t left, const_view block, const float* factors) {
  if (precision_ == precision::half) {
    simd().scale_rows_to_half(block, factors, block_of<half>(*this, top, left, block));
  } else {
    simd().scale_rows(block, factors, block_of<float>(*this, top, left, block));
  }
}

void row_store::read(std::size_t top, std::size_t left, view block) const {
  if (precision_ == precision::half) {
    simd().scale_rows_from_half(block_of<const half>(*this, top, left, block), nullptr, block);
  } else {
    simd().scale_rows(block_of<const float>(*this, top, left, block), nullptr, block);
  }
}

void row_store::gather(std::span<const std::uint32_t> rows, view out) const {
  parallel_blocks(rows.size(), rows_per_block(out.columns),
                  [&](std::size_t first, std::size_t count) {
                    for (std::size_t i = first; i < first + count; ++i) {
                      read(rows[i], 0, out.row_range(i, 1));
                    }
                  });
}

matrix row_store::gathered(std::span<const std::uint32_t> rows, std::size_t columns) const {
  matrix found(rows.size(), columns);
  gather(rows, found);
  return found;
}

void row_store::sum_rows(const row_sums& job, view out) const {
  if (precision_ == precision::half) {
    simd().sum_half_rows(job, block_of<const half>(*this, 0, 0, out), out);
  } else {
    simd().sum_rows(job, block_of<const float>(*this, 0, 0, out), out);
  }
}

matrix fetch_rows(const partition& owners, const row_store& x,
                  std::span<const std::uint32_t> vertices, std::size_t columns) {
  const ranks& team = owners.ranks();
  if (team.count() == 1) return x.gathered(vertices, columns);
  parcels<std::uint32_t> wanted{buffer<std::uint32_t>(vertices.size()), rank_counts(team.count())};
  for (const std::uint32_t vertex : vertices) ++wanted.counts[owners.owner(vertex)];
  rank_counts next(team.count());
  std::exclusive_scan(wanted.counts.begin(), wanted.counts.end(), next.begin(), std::uint64_t{0});
  std::vector<std::uint32_t> places;
  for (const std::uint32_t vertex : vertices) {
    const std::size_t owner = owners.owner(vertex);
    places.push_back(static_cast<std::uint32_t>(next[owner]++));
    wanted.items[places.back()] = static_cast<std::uint32_t>(vertex - owners.first_of(owner));
  }
  const parcels<std::uint32_t> asked = team.exchange(wanted);
  matrix answers(vertices.size(), columns);
  team.exchange(x.gathered(asked.items, columns).row(0), asked.counts, answers.row(0),
                wanted.counts, matrix::stride_for(columns) * sizeof(float));
  return gathered(answers, places);
}

}  // namespace amil::ops
