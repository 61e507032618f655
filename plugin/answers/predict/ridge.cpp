#include "plugin/answers/predict/ridge.hpp"

#include <algorithm>
#include <utility>

#include "ops/dense/dense.hpp"
#include "ops/dense/exponentials.hpp"
#include "ops/dense/factorise.hpp"
#include "ops/dense/principal_axes.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"

namespace amil::answers::labels {
namespace {

// For rows of unit length, as an SVM's usual C = 1.
constexpr float wide_penalty = 1;
constexpr std::size_t most_gradient_steps = 15;
// The steps end when one gains less than this share of what all have gained.
constexpr double least_gain = 2e-3;

constexpr std::size_t most_landmarks = 384;
constexpr float landmark_jitter = 1e-3F;
// A few hundred weights for each class gain little from more examples.
constexpr std::size_t most_profiles = 16384;

void add_to_diagonal(ops::matrix& square, float value) {
  for (std::size_t i = 0; i < square.rows(); ++i) square(i, i) += value;
}

}  // namespace

wide_ridge::block::block(const wide_rows& all, vertex_span known)
    : source(all), rows(all.gathered(known)) {
  if (rows.sparse) by_column = ops::transpose(*rows.sparse);
}

// weights = Xᵀ · duals for each block, and out = Σ X · weights.
void wide_ridge::multiply_by_kernel(const ops::matrix& duals, std::span<ops::matrix> weights,
                                    ops::matrix& out) const {
  for (std::size_t b = 0; b < blocks_.size(); ++b) {
    const block& x = *blocks_[b];
    weights[b].reshape(x.rows.all().columns(), duals.columns());
    if (x.rows.sparse) {
      ops::multiply_rows(whole(x.by_column), duals, weights[b]);
    } else {
      ops::multiply(ops::transposed(x.rows.dense), duals, weights[b]);
    }
    ops::multiply_rows(x.rows.all(), weights[b], out,
                       {.into = b == 0 ? ops::store::overwrite : ops::store::add});
  }
}

// The steps are those of the primal problem, whose error falls at each. But each of its vectors is
// Xᵀ times one with a row for each known vertex, and only that is kept.
scorer wide_ridge::learn(const lesson& from, std::span<ops::matrix> weights) const {
  ops::matrix residual = from.targets;
  ops::matrix duals = ops::matrix::zeros(residual.rows(), residual.columns());
  ops::matrix direction = duals;
  ops::matrix kernel_direction = duals;
  ops::matrix kernel_residual = duals;
  double gained = 0;
  double last_slope = 0;
  for (std::size_t step = 0; step < most_gradient_steps; ++step) {
    multiply_by_kernel(residual, weights, kernel_residual);
    from.centre(kernel_residual);
    const double slope = ops::inner_product(residual, kernel_residual);
    constexpr double rounding = 1e-6;
    if (slope <= rounding * ops::inner_product(residual, residual)) break;
    const float momentum = step > 0 ? slope / last_slope : 0;
    last_slope = slope;
    ops::blend(1, residual, momentum, direction);
    ops::blend(1, kernel_residual, momentum, kernel_direction);
    const float length = slope / (ops::inner_product(kernel_direction, kernel_direction) +
                                  wide_penalty * ops::inner_product(direction, kernel_direction));
    ops::add(length, direction, duals);
    ops::add(-length, kernel_direction, residual);
    ops::add(-length * wide_penalty, direction, residual);
    gained += length * slope;
    if (length * slope < least_gain * gained) break;
  }
  multiply_by_kernel(duals, weights, kernel_residual);
  std::vector<float> bias = from.centre(kernel_residual);
  std::ranges::transform(from.shares, bias, bias.begin(), std::minus<>());
  return [this, weights, bias](vertex_span vertices, ops::view scores) {
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      ops::multiply_rows(blocks_[b]->source.gathered(vertices).all(), weights[b], scores,
                         b == 0 ? ops::finish{.bias = bias.data()} : ops::finish{ops::store::add});
    }
  };
}

profile_ridge::profile_ridge(const evidence& facts, vertex_span known, const recipe& chosen)
    : facts_(facts), recipe_(chosen), scales_(facts.scales(chosen.parts)) {
  known = known.first(std::min(known.size(), most_profiles));
  if (chosen.sharpness > 0) {
    std::vector<std::uint32_t> spaced(std::min(known.size(), most_landmarks));
    for (std::size_t i = 0; i < spaced.size(); ++i)
      spaced[i] = known[i * known.size() / spaced.size()];
    landmarks_ = facts.profiles(spaced, scales_);
    landmark_offsets_ = ops::squared_lengths(landmarks_);
    for (float& offset : landmark_offsets_) offset *= -chosen.sharpness;
    ops::scale(2 * chosen.sharpness, landmarks_);
    ops::matrix kernel = features_of(spaced);
    add_to_diagonal(kernel, landmark_jitter);
    whitening_ = ops::inverse_cholesky(kernel);
  }
  features_ = features_of(known);
  mean_ = ops::centre_columns(features_, features_, {});
  if (!whitening_.empty()) ops::multiply_in_place(features_, whitening_);
  gram_.reshape(features_.columns(), features_.columns());
  ops::multiply(ops::transposed(features_), features_, gram_);
}

ops::matrix profile_ridge::features_of(vertex_span vertices) const {
  ops::matrix profiles = facts_.profiles(vertices, scales_);
  if (landmarks_.empty()) return profiles;
  ops::matrix likeness(vertices.size(), landmarks_.rows());
  ops::multiply(profiles, ops::transposed(landmarks_), likeness,
                {.bias = landmark_offsets_.data()});
  std::vector<float> offsets = ops::squared_lengths(profiles);
  for (float& offset : offsets) offset *= -recipe_.sharpness;
  ops::exponentiate(likeness, offsets.data());
  return likeness;
}

scorer profile_ridge::learn(const lesson& from) const {
  const std::size_t first = std::min(from.first_hidden, features_.rows());
  const ops::const_view hidden =
      features_.row_range(first, std::min(from.hidden, features_.rows() - first));
  ops::matrix system(gram_.rows(), gram_.columns());
  ops::multiply(ops::transposed(hidden), hidden, system);
  ops::blend(1, gram_, -1, system);
  add_to_diagonal(system, recipe_.penalty);
  ops::matrix weights(gram_.rows(), from.targets.columns());
  ops::multiply(ops::transposed(features_), from.targets.row_range(0, features_.rows()), weights);
  ops::solve_positive_definite(system, weights);
  if (!whitening_.empty()) ops::multiply(whitening_, ops::matrix(weights), weights);
  ops::matrix bias(1, weights.columns());
  ops::multiply(mean_, weights, bias);
  ops::blend(1, {from.shares.data(), 1, bias.columns()}, -1, bias);
  return [this, weights, bias](vertex_span vertices, ops::view scores) {
    ops::multiply(features_of(vertices), weights, scores, {.bias = bias.row(0)});
  };
}

}  // namespace amil::answers::labels
