// Row-major matrices of floats: views that borrow, and `matrix`, which owns.
#pragma once

#include <cstddef>
#include <type_traits>

#include "ops/runtime/buffer.hpp"

namespace amil::ops {

template <class T>
struct basic_view {
  T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t stride = columns;

  T* row(std::size_t i) const { return data + i * stride; }
  T& operator()(std::size_t i, std::size_t j) const { return row(i)[j]; }

  basic_view row_range(std::size_t first, std::size_t count) const {
    return {row(first), count, columns, stride};
  }
  basic_view column_range(std::size_t first, std::size_t count) const {
    return {data + first, rows, count, stride};
  }

  operator basic_view<const T>() const requires(!std::is_const_v<T>) {
    return {data, rows, columns, stride};
  }
};

using view = basic_view<float>;
using const_view = basic_view<const float>;

class matrix {
 public:
  matrix() = default;
  // The values start unwritten.
  matrix(std::size_t rows, std::size_t columns) { reshape(rows, columns); }
  explicit matrix(const_view values);
  static matrix zeros(std::size_t rows, std::size_t columns);

  // Forgets the values, and keeps the storage if it is large enough.
  void reshape(std::size_t rows, std::size_t columns) {
    rows_ = rows;
    columns_ = columns;
    stride_ = stride_for(columns);
    values_.clear();
    values_.resize(rows * stride_);
  }

  // Rows start on a cache line. A stride that is a multiple of 2 KiB maps them to the same cache
  // sets and slows sgemm by a third.
  static constexpr std::size_t stride_for(std::size_t columns) {
    if (columns < 16) return columns;
    const std::size_t aligned = (columns + 15) / 16 * 16;
    return aligned % 512 == 0 ? aligned + 16 : aligned;
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  bool empty() const { return rows_ * columns_ == 0; }

  view all() { return {values_.data(), rows_, columns_, stride_}; }
  const_view all() const { return {values_.data(), rows_, columns_, stride_}; }
  operator view() { return all(); }
  operator const_view() const { return all(); }

  float* row(std::size_t i) { return all().row(i); }
  const float* row(std::size_t i) const { return all().row(i); }
  float& operator()(std::size_t i, std::size_t j) { return row(i)[j]; }
  float operator()(std::size_t i, std::size_t j) const { return row(i)[j]; }

  view row_range(std::size_t first, std::size_t count) { return all().row_range(first, count); }
  const_view row_range(std::size_t first, std::size_t count) const {
    return all().row_range(first, count);
  }
  view column_range(std::size_t first, std::size_t count) {
    return all().column_range(first, count);
  }
  const_view column_range(std::size_t first, std::size_t count) const {
    return all().column_range(first, count);
  }

 private:
  buffer<float> values_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t stride_ = 0;
};

}  // namespace amil::ops
