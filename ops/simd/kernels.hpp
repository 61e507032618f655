// The single-threaded inner loops, compiled once for each instruction set. The best that the CPU
// has is chosen at run time, so one binary serves a mixed cluster. Only ops/ calls these.
#pragma once

#include <cstdint>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

// The bits of an IEEE binary16 number.
enum class half : std::uint16_t {};

// Up to 64 numbers in one cache line: signed bytes, times a power of two that the row shares. Its
// exponent takes the lowest bit of the last eight bytes.
enum class packed : std::int8_t {};
constexpr std::size_t packed_columns = 64;

// out[i] = factors[i] · (start + own_weights[i] · source[own + i] + the sum over the entries e from
// begins[i] to ends[i] of weights[e] · source[indices[e]])
struct row_sums {
  const std::uint64_t* begins = nullptr;
  const std::uint64_t* ends = nullptr;
  const std::uint32_t* indices = nullptr;
  const float* weights = nullptr;  // Null means ones.
  const float* factors = nullptr;  // Null means ones.
  std::uint32_t index_base = 0;    // The index of the source's first row.
  std::size_t own = 0;
  const float* own_weights = nullptr;  // Null means zeros.
  bool start_from_out = false;
};

struct adam_step {
  float beta1;
  float beta2;
  float rate;     // With both bias corrections folded in.
  float epsilon;  // Likewise.
};

// One accumulator for each column.
struct column_totals {
  double* non_zeros;
  double* sum;
  double* magnitudes;
  double* squares;
  double* minimum;
  double* maximum;
};

struct kernels {
  void (*fill)(view x, float value);
  // y = a · x + b · y, where a zero b leaves y unread.
  void (*blend)(float a, const_view x, float b, view y);
  void (*standardise)(const_view x, const float* centre, const float* factor, view y);
  void (*clamp)(const float* lows, const float* highs, view x);
  void (*activate)(view x, const float* bias, bool relu);
  void (*keep_where_positive)(const_view gate, view x);
  float (*dot)(const float* a, const float* b, std::size_t count);
  void (*add_column_sums)(const_view x, float* sums);
  void (*add_column_totals)(const_view x, const column_totals& totals);
  bool (*all_finite)(const_view x);
  void (*row_lengths)(const_view x, float* lengths);
  void (*normalise_rows)(view x, float length, float* factors);
  // A bar that at least `k` of the values exceed, and usually few more; or else −∞.
  float (*bar_below_top)(const float* values, std::size_t count, std::size_t k);
  // The first position in [from, count) whose value exceeds the bar, or count.
  std::size_t (*first_above)(const float* values, std::size_t from, std::size_t count, float bar);
  // For each column j, the least of least[j] and of lengths[i] − 2 · products(i, j) over the rows
  // i. If row i gives it, owners[j] becomes `first` + i.
  void (*keep_nearest)(const_view products, const float* lengths, std::uint32_t first, float* least,
                       std::uint32_t* owners);
  // x(i, j) = exp(x(i, j) + offsets[i]), for sums that are not positive.
  void (*exponentiate)(view x, const float* offsets);

  void (*squash)(view x, const float* spans);
  void (*squash_backward)(const_view squashed, const float* spans, view gradient);
  // Returns Σ softplus(sign · x), and replaces x with `weight` times the derivative.
  double (*softplus)(view x, float sign, float weight);
  // Also zeroes the gradient for the next step.
  void (*adam)(const adam_step& step, view value, view gradient, view moment1, view moment2);

  void (*sum_rows)(const row_sums& job, const_view source, view out);
  void (*sum_half_rows)(const row_sums& job, basic_view<const half> source, view out);
  void (*sum_packed_rows)(const row_sums& job, basic_view<const packed> source, view out);
  // out[i] = factors[i] · x[i], where null means ones.
  void (*scale_rows)(const_view x, const float* factors, view out);
  void (*scale_rows_to_half)(const_view x, const float* factors, basic_view<half> out);
  void (*pack_rows)(const_view x, const float* factors, basic_view<packed> out);
  void (*scale_rows_from_half)(basic_view<const half> x, const float* factors, view out);

  const char* instruction_set;
};

const kernels& simd();

}  // namespace amil::ops
