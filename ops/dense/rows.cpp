#include "ops/dense/rows.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {
namespace {

// Calls task(first row, the same block of each view).
template <class Task, class View, class... Views>
void in_row_blocks(const Task& task, View x, Views... others) {
  assert(((others.rows == x.rows && others.columns == x.columns) && ...));
  parallel_blocks(x.rows, rows_per_block(x.columns), [&](std::size_t first, std::size_t count) {
    task(first, x.row_range(first, count), others.row_range(first, count)...);
  });
}

template <class Task, class View, class... Views>
double sum_of_row_blocks(const Task& task, View x, Views... others) {
  const std::size_t size = rows_per_block(x.columns);
  return parallel_sum(ceil_div(x.rows, size), [&](std::size_t block) {
    const std::size_t count = std::min(size, x.rows - block * size);
    return task(x.row_range(block * size, count), others.row_range(block * size, count)...);
  });
}

}  // namespace

matrix::matrix(const_view values) : matrix(values.rows, values.columns) { copy(values, all()); }

matrix matrix::zeros(std::size_t rows, std::size_t columns) {
  matrix zero(rows, columns);
  fill({zero.row(0), rows, stride_for(columns)}, 0);
  return zero;
}

void fill(view x, float value) {
  in_row_blocks([&](std::size_t, view block) { simd().fill(block, value); }, x);
}

void copy(const_view from, view to) { blend(1, from, 0, to); }

void blend(float a, const_view x, float b, view y) {
  in_row_blocks([&](std::size_t, const_view xs, view ys) { simd().blend(a, xs, b, ys); }, x, y);
}

void relu(view x) {
  in_row_blocks([](std::size_t, view block) { simd().activate(block, nullptr, true); }, x);
}

void add_scaled_rows(const float* factors, const_view x, view y) {
  in_row_blocks(
      [&](std::size_t first, const_view xs, view ys) {
        for (std::size_t i = 0; i < xs.rows; ++i) {
          simd().blend(factors[first + i], xs.row_range(i, 1), 1, ys.row_range(i, 1));
        }
      },
      x, y);
}

void standardise(const_view x, const float* centre, const float* factor, view y) {
  in_row_blocks(
      [&](std::size_t, const_view xs, view ys) { simd().standardise(xs, centre, factor, ys); }, x,
      y);
}

void clamp_columns(const float* lows, const float* highs, view x) {
  in_row_blocks([&](std::size_t, view block) { simd().clamp(lows, highs, block); }, x);
}

void add_to_rows(const float* row, view x) {
  in_row_blocks([&](std::size_t, view block) { simd().activate(block, row, false); }, x);
}

void scale_columns(const float* factors, view x) {
  standardise(x, std::vector<float>(x.columns).data(), factors, x);
}

void rescale_rows(view x, const std::function<float(float)>& factor) {
  in_row_blocks(
      [&](std::size_t, view block) {
        std::vector<float> factors(block.rows);
        simd().row_lengths(block, factors.data());
        for (float& each : factors) each = factor(each);
        simd().scale_rows(block, factors.data(), block);
      },
      x);
}

void cut_rows(view x, float longest) {
  rescale_rows(x, [=](float length) { return longest / std::max(length, longest); });
}

matrix gathered(const_view from, std::span<const std::uint32_t> rows) {
  matrix to(rows.size(), from.columns);
  in_row_blocks(
      [&](std::size_t first, view block) {
        for (std::size_t i = 0; i < block.rows; ++i) {
          std::copy_n(from.row(rows[first + i]), block.columns, block.row(i));
        }
      },
      to.all());
  return to;
}

void scatter_add_rows(const_view from, std::span<const std::uint32_t> rows, view to) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    simd().blend(1, from.row_range(i, 1), 1, to.row_range(rows[i], 1));
  }
}

float dot(const float* a, const float* b, std::size_t count) { return simd().dot(a, b, count); }

void dot_rows(const_view x, const_view y, float* dots) {
  in_row_blocks(
      [&](std::size_t first, const_view xs, const_view ys) {
        for (std::size_t i = 0; i < xs.rows; ++i) {
          dots[first + i] = dot(xs.row(i), ys.row(i), xs.columns);
        }
      },
      x, y);
}

double sum(const_view x) {
  std::vector<float> sums(x.columns);
  add_column_sums(x, sums.data());
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double inner_product(const_view x, const_view y) {
  return sum_of_row_blocks(
      [](const_view xs, const_view ys) {
        double sum = 0;
        for (std::size_t i = 0; i < xs.rows; ++i) sum += dot(xs.row(i), ys.row(i), xs.columns);
        return sum;
      },
      x, y);
}

void add_column_sums(const_view x, float* sums) {
  const std::size_t height = std::max(rows_per_block(x.columns), ceil_div(x.rows, 256));
  matrix parts = matrix::zeros(ceil_div(x.rows, height), x.columns);
  parallel_blocks(x.rows, height, [&](std::size_t first, std::size_t count) {
    simd().add_column_sums(x.row_range(first, count), parts.row(first / height));
  });
  simd().add_column_sums(parts, sums);
}

bool all_finite(const_view x) {
  return sum_of_row_blocks([](const_view block) { return simd().all_finite(block) ? 0 : 1; }, x) ==
         0;
}

void normalise_rows(view x, float length, float* factors) {
  in_row_blocks(
      [&](std::size_t first, view block) {
        simd().normalise_rows(block, length, factors != nullptr ? factors + first : nullptr);
      },
      x);
}

void normalise_rows_backward(const_view normalised, const float* factors, view gradient) {
  in_row_blocks(
      [&](std::size_t first, const_view y, view dy) {
        for (std::size_t i = 0; i < y.rows; ++i) {
          const float square = dot(y.row(i), y.row(i), y.columns);
          const float along = square > 0 ? dot(y.row(i), dy.row(i), y.columns) / square : 0;
          const float factor = factors[first + i];
          simd().blend(-factor * along, y.row_range(i, 1), factor, dy.row_range(i, 1));
        }
      },
      normalised, gradient);
}

void squash(view x, const float* spans) {
  in_row_blocks([&](std::size_t, view block) { simd().squash(block, spans); }, x);
}

void squash_backward(const_view squashed, const float* spans, view gradient) {
  in_row_blocks([&](std::size_t, const_view y, view dy) { simd().squash_backward(y, spans, dy); },
                squashed, gradient);
}

double logistic_loss(view logits, float target, float weight) {
  // A single column has no row to vectorise along, so it is read as one row.
  if (logits.columns == 1 && logits.stride == 1) logits = {logits.data, 1, logits.rows};
  // The loss against the nearer of 0 and 1 cancels nothing, and the rest is linear in the logits.
  const float nearer = std::round(target);
  const float slope = weight * (nearer - target);
  const double linear = slope != 0 ? slope * sum(logits) : 0;
  const auto softplus = [&](view block) { return simd().softplus(block, 1 - 2 * nearer, weight); };
  const double loss = weight * sum_of_row_blocks(softplus, logits);
  if (slope != 0) add_to_rows(std::vector(logits.columns, slope).data(), logits);
  return loss + linear;
}

}  // namespace amil::ops
