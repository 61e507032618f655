#include "plugin/answers/predict/stacking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "ops/dense/dense.hpp"
#include "ops/dense/exponentials.hpp"
#include "ops/dense/factorise.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::answers::labels {
namespace {

// The prior, which few labels leave as it is: all members alike, and no class favoured.
constexpr float total_prior_weight = 6;
constexpr float weight_precision = 0.3F;
constexpr float bias_precision = 3;
// Brings the logarithm of a class's share to the scale of a score.
constexpr float share_scale = 0.25F;

constexpr std::size_t stacking_folds = 5;
constexpr std::size_t most_newton_steps = 25;
constexpr std::size_t most_halvings = 10;
constexpr double settled_nats = 0.05;
// The logits are scaled by 1, by 1 less this step, and so on to a half.
constexpr float tempering_step = 0.05F;

// Its parameters are a weight for each member, one for the classes' shares, and the biases.
class regression {
 public:
  // Leaves out the vertices of one fold, if there is such a fold.
  regression(const held_out_scores& data, std::size_t left_out)
      : data_(data), members_(data.scores.rows()), left_out_(left_out) {}

  ops::matrix prior() const {
    ops::matrix parameters = ops::matrix::zeros(1, members_ + 1 + data_.classes());
    ops::fill(parameters.column_range(0, members_), total_prior_weight / members_);
    return parameters;
  }

  // Newton's method, with steps halved until they gain.
  ops::matrix fit(ops::matrix parameters) {
    double loss = evaluate(parameters);
    for (std::size_t step = 0; step < most_newton_steps; ++step) {
      ops::matrix move = newton_step(parameters);
      const double before = loss;
      ops::add(-1, move, parameters);
      loss = evaluate(parameters);
      for (std::size_t halving = 0; loss > before && halving < most_halvings; ++halving) {
        ops::scale(0.5F, move);
        ops::add(1, move, parameters);
        loss = evaluate(parameters);
      }
      if (before - loss < settled_nats) break;
    }
    return parameters;
  }

  std::vector<float> biases(const ops::matrix& parameters) const {
    std::vector<float> sums(data_.classes());
    for (std::size_t c = 0; c < sums.size(); ++c) {
      sums[c] = parameters(0, members_ + 1 + c) + parameters(0, members_) * share_of(c);
    }
    return sums;
  }

  // After `fit`, copies the rows of the vertices that were left out.
  void write_unseen_chances(ops::view all) const {
    for (std::size_t i = left_out_; i < all.rows; i += stacking_folds) {
      std::copy_n(chances().row(i), all.columns, all.row(i));
    }
  }

 private:
  bool counts(std::size_t vertex) const { return vertex % stacking_folds != left_out_; }
  float share_of(std::size_t c) const { return share_scale * data_.log_shares[c]; }
  float precision(std::size_t j) const { return j <= members_ ? weight_precision : bias_precision; }
  ops::const_view chances() const { return {chances_.row(0), data_.truth.size(), data_.classes()}; }

  // Sets the chances, and returns the negative logarithm of the posterior.
  double evaluate(const ops::matrix& parameters) {
    chances_ = ops::matrix::zeros(1, data_.scores.columns());
    for (std::size_t m = 0; m < members_; ++m) {
      ops::add(parameters(0, m), data_.scores.row_range(m, 1), chances_);
    }
    const ops::view logits{chances_.row(0), data_.truth.size(), data_.classes()};
    ops::add_to_rows(biases(parameters).data(), logits);
    double loss = 0;
    for (std::size_t i = 0; i < logits.rows; ++i) {
      const float own = logits(i, data_.truth[i]);
      const float normaliser = ops::softmax({logits.row(i), logits.columns});
      if (counts(i)) loss += normaliser - own;
    }
    const ops::matrix centre = prior();
    for (std::size_t j = 0; j < centre.columns(); ++j) {
      loss += precision(j) / 2 * std::pow(parameters(0, j) - centre(0, j), 2);
    }
    return loss;
  }

  // The Hessian is the covariance of each vertex's inputs under its chances. `weighted` holds the
  // inputs less their means, times the roots of the chances.
  ops::matrix newton_step(const ops::matrix& parameters) const {
    const std::size_t classes = data_.classes();
    const std::size_t inputs = members_ + 1;
    ops::matrix gradient = ops::matrix::zeros(parameters.columns(), 1);
    ops::matrix hessian = ops::matrix::zeros(parameters.columns(), parameters.columns());
    ops::matrix weighted = ops::matrix::zeros(inputs, data_.scores.columns());
    ops::matrix counted = ops::matrix::zeros(data_.truth.size(), classes);
    std::vector<float> shares(classes);
    std::vector<float> roots(classes);
    for (std::size_t c = 0; c < classes; ++c) shares[c] = share_of(c);
    for (std::size_t i = 0; i < data_.truth.size(); ++i) {
      if (!counts(i)) continue;
      const float* chance = chances().row(i);
      for (std::size_t c = 0; c < classes; ++c) {
        counted(i, c) = chance[c];
        roots[c] = std::sqrt(chance[c]);
        gradient(inputs + c, 0) += chance[c] - (c == data_.truth[i] ? 1 : 0);
      }
      for (std::size_t m = 0; m < inputs; ++m) {
        const float* input = m < members_ ? data_.scores.row(m) + i * classes : shares.data();
        const float mean = ops::dot(input, chance, classes);
        gradient(m, 0) += mean - input[data_.truth[i]];
        float* out = weighted.row(m) + i * classes;
        float* with_biases = hessian.row(m) + inputs;
        for (std::size_t c = 0; c < classes; ++c) {
          out[c] = roots[c] * (input[c] - mean);
          with_biases[c] += roots[c] * out[c];
        }
      }
    }
    ops::multiply(weighted, ops::transposed(weighted),
                  hessian.row_range(0, inputs).column_range(0, inputs));
    const ops::view of_biases = hessian.row_range(inputs, classes).column_range(inputs, classes);
    ops::multiply(ops::transposed(counted), counted, of_biases);
    ops::scale(-1, of_biases);
    for (std::size_t c = 0; c < classes; ++c) {
      of_biases(c, c) -= std::reduce(of_biases.row(c), of_biases.row(c) + classes);
    }
    const ops::matrix centre = prior();
    for (std::size_t j = 0; j < centre.columns(); ++j) {
      gradient(j, 0) += precision(j) * (parameters(0, j) - centre(0, j));
      hessian(j, j) += precision(j);
    }
    ops::solve_positive_definite(hessian, gradient);
    return ops::matrix(ops::const_view{gradient.row(0), 1, gradient.rows()});
  }

  const held_out_scores& data_;
  std::size_t members_;
  std::size_t left_out_;
  ops::matrix chances_;
};

// Where the members know little, their weights fit some noise and the logits come out too large.
// Returns the factor that suits the unseen vertices best.
float tempering(ops::matrix chances, const std::vector<std::uint32_t>& truth) {
  for (std::size_t i = 0; i < chances.rows(); ++i) {
    for (float& chance : std::span(chances.row(i), chances.columns())) {
      chance = std::log(std::max(chance, std::numeric_limits<float>::min()));
    }
  }
  std::vector<float> logits(chances.columns());
  const auto loss = [&](float factor) {
    double sum = 0;
    for (std::size_t i = 0; i < chances.rows(); ++i) {
      for (std::size_t c = 0; c < logits.size(); ++c) logits[c] = factor * chances(i, c);
      sum += ops::softmax(logits) - factor * chances(i, truth[i]);
    }
    return sum;
  };
  float factor = 1;
  while (factor > 0.5F && loss(factor - tempering_step) < loss(factor)) factor -= tempering_step;
  return factor;
}

}  // namespace

stacking fit_stacking(const held_out_scores& held_out) {
  regression all(held_out, stacking_folds);
  ops::matrix parameters = all.fit(all.prior());
  ops::matrix unseen(held_out.truth.size(), held_out.classes());
  ops::parallel_for(stacking_folds, [&](std::size_t fold) {
    regression part(held_out, fold);
    part.fit(parameters);
    part.write_unseen_chances(unseen);
  });
  std::size_t right = 0;
  for (std::size_t i = 0; i < unseen.rows(); ++i) {
    const float* row = unseen.row(i);
    right += std::max_element(row, row + unseen.columns()) == row + held_out.truth[i] ? 1 : 0;
  }
  ops::scale(tempering(std::move(unseen), held_out.truth), parameters);
  return {{parameters.row(0), parameters.row(0) + held_out.scores.rows()},
          all.biases(parameters),
          right};
}

}  // namespace amil::answers::labels
