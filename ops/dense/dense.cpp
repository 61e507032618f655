#include "ops/dense/dense.hpp"

#include <oneapi/dnnl/dnnl.h>

#include <cassert>
#include <csignal>
#include <new>
#include <stdexcept>

#include "ops/dense/rows.hpp"
#include "ops/runtime/limits.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

// From the OpenMP runtime that oneDNN links, which need not be this compiler's.
extern "C" int omp_get_max_threads();
extern "C" void omp_set_num_threads(int threads);

namespace amil::ops {
namespace {

// Unguarded, oneDNN starts an OpenMP team inside every TBB task, and runs five times slower.
class one_openmp_thread {
 public:
  one_openmp_thread() { omp_set_num_threads(1); }
  ~one_openmp_thread() { omp_set_num_threads(previous_); }
  one_openmp_thread(const one_openmp_thread&) = delete;
  one_openmp_thread& operator=(const one_openmp_thread&) = delete;

 private:
  int previous_ = omp_get_max_threads();
};

// oneDNN's kernels point the stack pointer at a heap buffer, so a signal handler that interrupted
// one would overwrite the heap below it. The signal waits, or goes to another thread.
class signals_held {
 public:
  signals_held() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous_);
  }
  ~signals_held() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }
  signals_held(const signals_held&) = delete;
  signals_held& operator=(const signals_held&) = delete;

 private:
  sigset_t previous_{};
};

// oneDNN generates its kernels in the first product, and a few more as it meets new shapes. It
// crashes if it finds no memory for them.
void require_room_for_kernels() {
  constexpr std::size_t first_bytes = std::size_t{32} << 20;
  constexpr std::size_t later_bytes = std::size_t{8} << 20;
  [[maybe_unused]] static const bool had_room =
      has_address_space(first_bytes) ? true : throw std::bad_alloc();
  if (!has_address_space(later_bytes)) throw std::bad_alloc();
}

void sgemm(factor a, factor b, view c, store into) {
  const auto size = [](std::size_t value) { return static_cast<dnnl_dim_t>(value); };
  require_room_for_kernels();
  const one_openmp_thread guard;
  const signals_held no_handlers;
  const dnnl_status_t status = dnnl_sgemm(
      a.is_transposed ? 'T' : 'N', b.is_transposed ? 'T' : 'N', size(c.rows), size(c.columns),
      size(a.columns()), 1, a.values.data, size(a.values.stride), b.values.data,
      size(b.values.stride), into == store::add ? 1 : 0, c.data, size(c.stride));
  if (status == dnnl_out_of_memory) throw std::bad_alloc();
  if (status != dnnl_success) throw std::runtime_error("oneDNN refused a matrix product.");
}

factor rows_of(factor a, std::size_t first, std::size_t count) {
  a.values =
      a.is_transposed ? a.values.column_range(first, count) : a.values.row_range(first, count);
  return a;
}

factor columns_of(factor a, std::size_t first, std::size_t count) {
  return transposed(rows_of(transposed(a), first, count));
}

// The side of about equal tiles that cover `length`, in whole cache lines.
std::size_t tile_side(std::size_t length, std::size_t largest) {
  return ceil_div(ceil_div(length, ceil_div(length, largest)), 16) * 16;
}

// Smaller tiles spend too long packing their operands; larger ones leave cores idle.
constexpr std::size_t tile_rows = 256;
constexpr std::size_t tile_columns = 512;
constexpr std::size_t tile_depth = 1024;
constexpr std::size_t enough_tiles = 64;
// A product of a sampled batch would be a single tile. It is cut by its multiplications instead, in
// tiles that still outweigh the system calls around each.
constexpr std::size_t small_product = std::size_t{1} << 24;
constexpr std::size_t least_tile_product = std::size_t{1} << 21;
constexpr std::size_t least_tile_rows = 64;

std::size_t tile_height(std::size_t rows, std::size_t product_per_row) {
  const std::size_t worthwhile = least_tile_product / std::max<std::size_t>(product_per_row, 1);
  const std::size_t least = rows * product_per_row <= small_product ? least_tile_rows : tile_rows;
  return tile_side(rows, std::max(least, worthwhile));
}

// With a short, wide result, as in a weight gradient, only the depth offers enough tasks.
void multiply_by_depth(factor a, factor b, view c, store into, std::size_t slices) {
  const std::size_t depth = tile_side(a.columns(), ceil_div(a.columns(), slices));
  std::vector<matrix> parts(ceil_div(a.columns(), depth));
  parallel_blocks(a.columns(), depth, [&](std::size_t first, std::size_t count) {
    matrix& part = parts[first / depth];
    if (first > 0) part.reshape(c.rows, c.columns);
    multiply(columns_of(a, first, count), rows_of(b, first, count), first > 0 ? part.all() : c,
             {.into = first > 0 ? store::overwrite : into});
  });
  for (std::size_t i = 1; i < parts.size(); ++i) add(1, parts[i], c);
}

}  // namespace

void multiply_tile(factor a, factor b, view c, const finish& then) {
  assert(a.rows() == c.rows && a.columns() == b.rows() && b.columns() == c.columns);
  if (c.rows == 0 || c.columns == 0) return;
  if (a.columns() > 0) {
    sgemm(a, b, c, then.into);
  } else if (then.into == store::overwrite) {
    simd().fill(c, 0);
  }
  if (then.bias != nullptr || then.relu) simd().activate(c, then.bias, then.relu);
  if (then.where_positive.data != nullptr) simd().keep_where_positive(then.where_positive, c);
}

void multiply(factor a, factor b, view c, const finish& then) {
  if (c.rows == 0 || c.columns == 0) return;
  const std::size_t height = tile_height(c.rows, c.columns * a.columns());
  const std::size_t width = tile_side(c.columns, tile_columns);
  const std::size_t across = ceil_div(c.columns, width);
  const std::size_t tiles = ceil_div(c.rows, height) * across;

  const bool plain = then.bias == nullptr && !then.relu && then.where_positive.data == nullptr;
  const std::size_t slices = std::min(a.columns() / tile_depth, enough_tiles / tiles);
  if (plain && a.is_transposed && slices > 1) {
    return multiply_by_depth(a, b, c, then.into, slices);
  }

  parallel_for(tiles, [&](std::size_t tile) {
    const std::size_t top = tile / across * height;
    const std::size_t left = tile % across * width;
    const std::size_t rows = std::min(height, c.rows - top);
    const std::size_t columns = std::min(width, c.columns - left);
    finish part = then;
    if (part.bias != nullptr) part.bias += left;
    if (part.where_positive.data != nullptr) {
      part.where_positive = then.where_positive.row_range(top, rows).column_range(left, columns);
    }
    multiply_tile(rows_of(a, top, rows), columns_of(b, left, columns),
                  c.row_range(top, rows).column_range(left, columns), part);
  });
}

void multiply_in_place(view x, const_view square) {
  parallel_blocks(x.rows, tile_rows, [&](std::size_t first, std::size_t count) {
    multiply_tile(matrix(x.row_range(first, count)), square, x.row_range(first, count));
  });
}

void warm_up_products() {
  const matrix zero = matrix::zeros(64, 64);
  matrix product(64, 64);
  multiply_tile(zero, zero, product);
}

}  // namespace amil::ops
