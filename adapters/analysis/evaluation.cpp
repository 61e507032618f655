#include "adapters/analysis/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "adapters/analysis/k_means.hpp"
#include "adapters/analysis/points.hpp"
#include "ops/parallel.hpp"
#include "ops/rows.hpp"

namespace amil::analysis {
namespace {

// The rows that have a label, with the classes that occur renumbered from 0.
struct labelled_rows {
  std::vector<std::uint32_t> rows;
  groups labels;
  std::size_t classes = 0;
};

labelled_rows labelled(ops::const_view embedding, groups_view labels) {
  if (labels.size() != embedding.rows) {
    throw std::invalid_argument(fmt::format("There are {} labels for an embedding of {} rows.",
                                            labels.size(), embedding.rows));
  }
  labelled_rows known;
  groups number(group_count(labels), no_group);
  for (std::uint32_t row = 0; row < labels.size(); ++row) {
    if (labels[row] == no_group) continue;
    if (number[labels[row]] == no_group) number[labels[row]] = known.classes++;
    known.rows.push_back(row);
    known.labels.push_back(number[labels[row]]);
  }
  if (known.classes < 2 || known.classes > most_classes) {
    throw std::invalid_argument(
        fmt::format("Scoring needs from 2 to {} classes, and the {} labelled vertices have {}. "
                    "Check that the labels name classes.",
                    most_classes, known.rows.size(), known.classes));
  }
  return known;
}

// Every row is predicted once, and the predictions are scored together: a mean of the folds' own
// F1 scores would be biased by the classes that a fold lacks.
classifier_scores cross_validate(const classifier& classify, groups_view labels) {
  const std::vector<fold> folds = stratified_folds(labels);
  groups predicted(labels.size());
  ops::parallel_for(folds.size(), [&](std::size_t each) {
    const groups part = classify(folds[each], labels);
    for (std::size_t i = 0; i < part.size(); ++i) predicted[folds[each].test[i]] = part[i];
  });
  return {accuracy(labels, predicted), macro_f1(labels, predicted)};
}

}  // namespace

std::vector<fold> stratified_folds(groups_view labels) {
  std::vector<std::uint32_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return labels[row]; });
  std::vector<fold> folds(std::min(fold_count, labels.size()));
  for (std::size_t each = 0; each < folds.size(); ++each) {
    for (std::size_t i = 0; i < order.size(); ++i) {
      (i % folds.size() == each ? folds[each].test : folds[each].train).push_back(order[i]);
    }
  }
  return folds;
}

classification_scores score_classification(ops::const_view embedding, groups_view labels,
                                           std::uint64_t seed) {
  const labelled_rows known = labelled(embedding, labels);
  std::vector<std::uint32_t> rows;
  groups truth;
  for (const auto i : random_sample(known.rows.size(), most_classified, {seed, "folds"})) {
    rows.push_back(known.rows[i]);
    truth.push_back(known.labels[i]);
  }
  const ops::matrix points = ops::gathered(embedding, rows);
  classification_scores scores;
  scores.vertices = rows.size();
  const classifier linear = liblinear_classifier(points);
  ops::parallel_invoke({[&] { scores.libsvm = cross_validate(libsvm_classifier(points), truth); },
                        [&] {
                          if (linear) scores.liblinear = cross_validate(linear, truth);
                        }});
  return scores;
}

clustering_scores score_clustering(ops::const_view embedding, groups_view labels,
                                   std::uint64_t seed) {
  const labelled_rows known = labelled(embedding, labels);
  ops::matrix subset;
  if (known.rows.size() < embedding.rows) {
    subset = ops::gathered(embedding, known.rows);
    embedding = subset;
  }
  // AC swings by points between runs. Ten steady it, where they cost next to nothing.
  const std::size_t runs = embedding.rows <= 30'000 ? 10 : 3;
  clustering_scores mean;
  for (std::size_t run = 0; run < runs; ++run) {
    const groups found = k_means(embedding, known.classes, seed * runs + run);
    mean.ac += matched_accuracy(known.labels, found) / runs;
    mean.nmi += normalized_mutual_information(known.labels, found) / runs;
  }
  return mean;
}

}  // namespace amil::analysis
