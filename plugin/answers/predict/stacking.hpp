// Stacked generalisation (Wolpert, 1992): a logistic regression on the scores that the committee
// gave to held-out vertices. A member has one weight for all classes, so a hundred labels suffice,
// and the result is a calibrated chance.
#pragma once

#include <cstdint>
#include <vector>

#include "ops/dense/matrix.hpp"

namespace amil::answers::labels {

struct held_out_scores {
  std::size_t classes() const { return log_shares.size(); }

  std::vector<std::uint32_t> truth;  // For each vertex.
  std::vector<float> log_shares;     // For each class.
  // A row for each member, with a score for each vertex and, within that, for each class.
  ops::matrix scores;
};

// The logit of a class is its bias, plus the members' scores for it times their weights.
struct stacking {
  std::vector<float> weights;
  std::vector<float> biases;
  // How many of the vertices it gets right, each under weights that were fitted to others.
  std::size_t right = 0;
};

stacking fit_stacking(const held_out_scores& held_out);

}  // namespace amil::answers::labels
