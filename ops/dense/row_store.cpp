#include "ops/dense/row_store.hpp"

#include <utility>

#include "ops/dense/dense.hpp"
#include "ops/ranks/delivery.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {

row_store::row_store(std::size_t rows, std::size_t columns, ops::precision width,
                     std::span<std::byte>& spare)
    : rows_(rows), columns_(columns), precision_(width) {
  const std::size_t size = rows * row_bytes();
  if (size > spare.size()) {
    bytes_.resize(size);
  } else {
    borrowed_ = std::exchange(spare, spare.subspan(size)).data();
  }
}

void row_store::reshape(std::size_t rows, std::size_t columns, ops::precision width) {
  rows_ = rows;
  columns_ = columns;
  precision_ = width;
  borrowed_ = nullptr;
  bytes_.clear();
  bytes_.resize(rows * row_bytes());
}

template <class T, class Self>
basic_view<T> row_store::block_of(Self& self, std::size_t top, std::size_t left, const_view shape) {
  const std::size_t stride = self.row_bytes() / sizeof(T);
  return {reinterpret_cast<T*>(self.bytes()) + top * stride + left, shape.rows, shape.columns,
          stride};
}

void row_store::write(std::size_t top, std::size_t left, const_view block, const float* factors) {
  if (precision_ == ops::precision::byte) {
    simd().pack_rows(block, factors, block_of<packed>(*this, top, left, block));
  } else if (precision_ == ops::precision::half) {
    simd().scale_rows_to_half(block, factors, block_of<half>(*this, top, left, block));
  } else {
    simd().scale_rows(block, factors, block_of<float>(*this, top, left, block));
  }
}

void row_store::read(std::size_t top, std::size_t left, view block) const {
  if (precision_ == ops::precision::half) {
    simd().scale_rows_from_half(block_of<const half>(*this, top, left, block), nullptr, block);
  } else {
    simd().scale_rows(block_of<const float>(*this, top, left, block), nullptr, block);
  }
}

void row_store::fill(const block_visitor& visit) {
  parallel_blocks(rows_, rows_per_product(columns_), [&](std::size_t first, std::size_t count) {
    matrix block(count, columns_);
    visit(first, block);
    write(first, 0, block);
  });
}

void row_store::update(const block_visitor& visit) {
  parallel_blocks(rows_, rows_per_product(columns_),
                  [&](std::size_t first, std::size_t count) { update(first, count, visit); });
}

void row_store::update(std::size_t first, std::size_t count, const block_visitor& visit) {
  matrix block(count, columns_);
  read(first, 0, block);
  visit(first, block);
  write(first, 0, block);
}

void row_store::gather(std::span<const std::uint32_t> rows, view out) const {
  constexpr std::size_t rows_ahead = 16;
  const std::size_t wanted_bytes = bytes_per_row(out.columns, precision_);
  parallel_blocks(rows.size(), rows_per_block(out.columns),
                  [&](std::size_t first, std::size_t count) {
                    for (std::size_t i = first; i < first + count; ++i) {
                      const std::byte* ahead =
                          bytes() + rows[std::min(i + rows_ahead, rows.size() - 1)] * row_bytes();
                      for (std::size_t at = 0; at < wanted_bytes; at += cache_line_bytes)
                        __builtin_prefetch(ahead + at);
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
  if (precision_ == ops::precision::byte) {
    simd().sum_packed_rows(job, block_of<const packed>(*this, 0, 0, out), out);
  } else if (precision_ == ops::precision::half) {
    simd().sum_half_rows(job, block_of<const half>(*this, 0, 0, out), out);
  } else {
    simd().sum_rows(job, block_of<const float>(*this, 0, 0, out), out);
  }
}

matrix fetch_rows(const partition& owners, const row_store& x,
                  std::span<const std::uint32_t> vertices, std::size_t columns) {
  if (owners.ranks().count() == 1) return x.gathered(vertices, columns);
  const delivery to_owners(owners.ranks(), vertices.size(),
                           [&](std::size_t i) { return owners.owner(vertices[i]); });
  buffer<std::uint32_t> rows =
      to_owners.send(buffer<std::uint32_t>(vertices.begin(), vertices.end()));
  for (std::uint32_t& row : rows) row -= static_cast<std::uint32_t>(owners.first());
  buffer<float> values(rows.size() * columns);
  x.gather(rows, {values.data(), rows.size(), columns});
  values = to_owners.answer(std::move(values), columns);
  return matrix(const_view{values.data(), vertices.size(), columns});
}

}  // namespace amil::ops
