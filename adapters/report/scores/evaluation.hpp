// How much of known classes an embedding holds: the paper's sections 4.2 and 4.3.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "adapters/report/scores/classifiers.hpp"
#include "adapters/report/scores/metrics.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::report {

constexpr std::size_t fold_count = 10;
// A kernel SVM is quadratic, so more labelled vertices than this are sampled.
constexpr std::size_t most_classified = 5000;
constexpr std::size_t most_classes = 1000;
constexpr std::size_t k_means_runs = 3;

struct classifier_scores {
  double accuracy = 0;
  double macro_f1 = 0;
};

struct classification_scores {
  std::size_t vertices = 0;  // How many took part.
  classifier_scores libsvm;
  std::optional<classifier_scores> liblinear;  // Absent in a build without LIBLINEAR.
};

struct clustering_scores {
  double ac = 0;
  double nmi = 0;
};

// Both leave out the rows whose label is `no_group`. They throw std::invalid_argument unless there
// is a label for each row, and from 2 to `most_classes` classes.
classification_scores score_classification(ops::const_view embedding, groups_view labels,
                                           std::uint64_t seed);
// The mean of `k_means_runs` runs, with as many clusters as classes.
clustering_scores score_clustering(ops::const_view embedding, groups_view labels,
                                   std::uint64_t seed);

// Spreads each class evenly over `fold_count` folds, or over one fold a row if those are fewer.
std::vector<fold> stratified_folds(groups_view labels, std::uint64_t seed);

}  // namespace amil::report
