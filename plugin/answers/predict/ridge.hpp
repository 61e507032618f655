// Ridge regression of the classes' indicators. It ranks classes about as well as logistic
// regression does, and is solved in a fraction of the time, so every fold can afford several.
#pragma once

#include <optional>
#include <vector>

#include "plugin/answers/predict/evidence.hpp"
#include "plugin/answers/predict/lesson.hpp"

namespace amil::answers::labels {

// On rows of any width, side by side, by conjugate gradients.
class wide_ridge {
 public:
  // The known vertices' rows of one matrix.
  struct block {
    block(const wide_rows& all, vertex_span known);

    const wide_rows& source;
    wide_rows rows;
    ops::csr by_column;
  };

  explicit wide_ridge(std::vector<const block*> blocks) : blocks_(std::move(blocks)) {}

  // The scorer borrows `weights`, which has a matrix for each block.
  scorer learn(const lesson& from, std::span<ops::matrix> weights) const;

 private:
  void multiply_by_kernel(const ops::matrix& duals, std::span<ops::matrix> weights,
                          ops::matrix& out) const;

  std::vector<const block*> blocks_;
};

// On the vertices' profiles, by Cholesky's factorisation.
class profile_ridge {
 public:
  struct recipe {
    emphasis parts;
    float penalty;
    // If not 0, the regression has the kernel exp(−sharpness · distance²), in Nyström's form.
    float sharpness = 0;
  };

  profile_ridge(const evidence& facts, vertex_span known, const recipe& chosen);

  scorer learn(const lesson& from) const;

 private:
  ops::matrix features_of(vertex_span vertices) const;

  const evidence& facts_;
  recipe recipe_;
  profile_scales scales_;
  ops::matrix landmarks_;  // Times twice the sharpness.
  std::vector<float> landmark_offsets_;
  ops::matrix whitening_;
  ops::matrix mean_;      // Of the known vertices' features.
  ops::matrix features_;  // Theirs, whitened and less that mean.
  ops::matrix gram_;
};

}  // namespace amil::answers::labels
