// A tall matrix at full or half width, read and written a block at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "ops/dense/matrix.hpp"
#include "ops/ranks/partition.hpp"

namespace amil::ops {

enum class precision {
  full,
  half,  // Three digits, for values of about unit size.
  byte   // Two digits of a row's largest value. Up to 64 columns, to be written whole and summed.
};

struct row_sums;

class row_store {
 public:
  row_store() = default;
  row_store(std::size_t rows, std::size_t columns, ops::precision width) {
    reshape(rows, columns, width);
  }
  // Takes its memory off the front of `spare`, if there is room, since fresh pages are slow.
  row_store(std::size_t rows, std::size_t columns, ops::precision width,
            std::span<std::byte>& spare);
  // Forgets the values, and keeps the storage if it is large enough.
  void reshape(std::size_t rows, std::size_t columns, ops::precision width);

  static constexpr std::size_t bytes_per_row(std::size_t columns, ops::precision width) {
    if (width == ops::precision::byte) return cache_line_bytes;
    return matrix::stride_for(columns) * (width == ops::precision::half ? 2 : 4);
  }

  // `top` and `left` place the block. Each row is multiplied by its factor, if there are any.
  void write(std::size_t top, std::size_t left, const_view block, const float* factors = nullptr);
  void read(std::size_t top, std::size_t left, view block) const;
  // Both call visit(first row, block) on several threads, and store the block. Only `update` reads
  // it first.
  using block_visitor = std::function<void(std::size_t, view)>;
  void fill(const block_visitor& visit);
  void update(const block_visitor& visit);
  // The same for a few rows, on the calling thread.
  void update(std::size_t first, std::size_t count, const block_visitor& visit);
  // The first columns of the given rows.
  void gather(std::span<const std::uint32_t> rows, view out) const;
  matrix gathered(std::span<const std::uint32_t> rows, std::size_t columns) const;
  void sum_rows(const row_sums& job, view out) const;

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t row_bytes() const { return bytes_per_row(columns_, precision_); }
  ops::precision precision() const { return precision_; }
  std::byte* bytes() { return borrowed_ != nullptr ? borrowed_ : bytes_.data(); }
  const std::byte* bytes() const { return borrowed_ != nullptr ? borrowed_ : bytes_.data(); }

 private:
  template <class T, class Self>
  static basic_view<T> block_of(Self& self, std::size_t top, std::size_t left, const_view shape);

  buffer<std::byte> bytes_;
  std::byte* borrowed_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  ops::precision precision_ = ops::precision::full;
};

// The first columns of any vertices' rows, from whichever ranks own them. Every rank must call it.
matrix fetch_rows(const partition& owners, const row_store& x,
                  std::span<const std::uint32_t> vertices, std::size_t columns);

}  // namespace amil::ops
