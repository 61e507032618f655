#include "adapters/report/scores/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "ops/dense/rows.hpp"
#include "ops/points/k_means.hpp"
#include "ops/points/points.hpp"
#include "ops/runtime/numpy_random.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::report {
namespace {

// The rows that have a label, with the classes that occur renumbered from 0.
struct labelled_rows {
  std::vector<std::uint32_t> rows;
  groups labels;
  std::size_t classes = 0;
};

labelled_rows labelled(ops::const_view embedding, groups_view labels) {
  if (labels.size() != embedding.rows) {
    throw std::invalid_argument(fmt::format("there are {} labels for an embedding of {} rows.",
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
        fmt::format("scoring needs from 2 to {} classes, and the {} labelled vertices have {}. "
                    "Check that the labels name classes.",
                    most_classes, known.rows.size(), known.classes));
  }
  return known;
}

// Every row is predicted once, and the predictions are scored together: a mean of the folds' own
// F1 scores would be biased by the classes that a fold lacks.
classifier_scores cross_validate(const classifier& classify, const std::vector<fold>& folds,
                                 groups_view labels) {
  groups predicted(labels.size());
  ops::parallel_for(folds.size(), [&](std::size_t each) {
    const groups part = classify(folds[each], labels);
    for (std::size_t i = 0; i < part.size(); ++i) predicted[folds[each].test[i]] = part[i];
  });
  return {accuracy(labels, predicted), macro_f1(labels, predicted)};
}

}  // namespace

std::vector<fold> stratified_folds(groups_view labels, std::uint64_t seed) {
  std::vector<std::vector<std::uint32_t>> members(group_count(labels));
  for (std::uint32_t row = 0; row < labels.size(); ++row) members[labels[row]].push_back(row);
  std::ranges::sort(members);  // By first appearance, so that the classes' names do not matter.

  std::vector<fold> folds(std::min(fold_count, labels.size()));
  ops::numpy_random random(seed);
  std::size_t dealt = 0;
  for (const auto& rows : members) {
    std::vector<std::uint32_t> seats(rows.size());
    std::ranges::generate(seats, [&] { return dealt++ % folds.size(); });
    std::ranges::sort(seats);
    random.shuffle(seats);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t each = 0; each < folds.size(); ++each) {
        (each == seats[i] ? folds[each].test : folds[each].train).push_back(rows[i]);
      }
    }
  }
  return folds;
}

classification_scores score_classification(ops::const_view embedding, groups_view labels,
                                           std::uint64_t seed) {
  const labelled_rows known = labelled(embedding, labels);
  std::vector<std::uint32_t> rows = known.rows;
  ops::numpy_random(seed).shuffle(rows);
  rows.resize(std::min(rows.size(), most_classified));
  groups truth;
  for (const std::uint32_t row : rows) truth.push_back(labels[row]);
  const std::vector<fold> folds = stratified_folds(truth, seed);
  const ops::matrix points = ops::gathered(embedding, rows);
  classification_scores scores;
  scores.vertices = rows.size();
  const classifier linear = liblinear_classifier(points);
  ops::parallel_invoke(
      {[&] { scores.libsvm = cross_validate(libsvm_classifier(points), folds, truth); },
       [&] {
         if (linear) scores.liblinear = cross_validate(linear, folds, truth);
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
  const ops::matrix points = ops::standardised(embedding);
  clustering_scores sum;
  for (std::size_t run = 0; run < k_means_runs; ++run) {
    const auto clusters = ops::k_means(points, {known.classes, seed * k_means_runs + run}).of_row;
    const groups found(clusters.begin(), clusters.end());
    sum.ac += matched_accuracy(known.labels, found);
    sum.nmi += normalized_mutual_information(known.labels, found);
  }
  return {sum.ac / k_means_runs, sum.nmi / k_means_runs};
}

}  // namespace amil::report
