// LIBSVM and LIBLINEAR, set up as scikit-learn's SVC() and LinearSVC(dual=False) are.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "adapters/report/scores/metrics.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::report {

struct fold {
  std::vector<std::uint32_t> train;
  std::vector<std::uint32_t> test;
};

// Learns from a fold's training rows, and predicts its test rows. Safe on several threads at once.
using classifier = std::function<groups(const fold&, groups_view labels)>;

// C-SVC with an RBF kernel whose width follows the data. Holds 16 bytes for each pair of rows.
classifier libsvm_classifier(ops::const_view points);

// One-against-the-rest squared hinge loss. Empty in a build without LIBLINEAR.
classifier liblinear_classifier(ops::const_view points);

}  // namespace amil::report
