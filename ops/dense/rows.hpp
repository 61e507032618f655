// Element-wise and row-wise operations. Views of one call have the same shape, and may be the same.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

void fill(view x, float value);
void copy(const_view from, view to);
// y = a · x + b · y
void blend(float a, const_view x, float b, view y);
inline void add(float a, const_view x, view y) { blend(a, x, 1, y); }
inline void scale(float a, view x) { blend(a, x, 0, x); }
void relu(view x);
// y[i] += factors[i] · x[i]
void add_scaled_rows(const float* factors, const_view x, view y);
// x[i] += row
void add_to_rows(const float* row, view x);
void scale_columns(const float* factors, view x);
// x[i] *= factor(the length of x[i])
void rescale_rows(view x, const std::function<float(float)>& factor);
// Shortens the rows that are longer than that.
void cut_rows(view x, float longest);
void clamp_columns(const float* lows, const float* highs, view x);
// y = (x − centre) · factor, with one centre and one factor for each column.
void standardise(const_view x, const float* centre, const float* factor, view y);

// Row i is from[rows[i]].
matrix gathered(const_view from, std::span<const std::uint32_t> rows);
// to[rows[i]] += from[i]
void scatter_add_rows(const_view from, std::span<const std::uint32_t> rows, view to);

float dot(const float* a, const float* b, std::size_t count);
// dots[i] = x[i] · y[i]
void dot_rows(const_view x, const_view y, float* dots);
double sum(const_view x);
// The sum of x ⊙ y.
double inner_product(const_view x, const_view y);
// sums[j] += Σ x(i, j)
void add_column_sums(const_view x, float* sums);
bool all_finite(const_view x);

// Scales each row to `length`, and notes the factors if asked. Zero rows stay zero.
void normalise_rows(view x, float length = 1, float* factors = nullptr);
// Turns the gradient at normalised rows into the gradient at the rows as they were.
void normalise_rows_backward(const_view normalised, const float* factors, view gradient);

// The sigmoid in columns of span 1, and tanh in columns of span 2.
void squash(view x, const float* spans);
void squash_backward(const_view squashed, const float* spans, view gradient);

// The cross entropy of sigmoid(logits) against one target in [0, 1],
// summed and multiplied by `weight`.
// Replaces the logits with its gradient.
double logistic_loss(view logits, float target, float weight);

}  // namespace amil::ops
