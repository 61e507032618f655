#include "ops/row_store.hpp"

#include "ops/parallel.hpp"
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
                    for (std::size_t i = first; i < first + count; ++i)
                      read(rows[i], 0, out.row_range(i, 1));
                  });
}

void row_store::sum_rows(const row_sums& job, view out) const {
  if (precision_ == precision::half) {
    simd().sum_half_rows(job, block_of<const half>(*this, 0, 0, out), out);
  } else {
    simd().sum_rows(job, block_of<const float>(*this, 0, 0, out), out);
  }
}

}  // namespace amil::ops
