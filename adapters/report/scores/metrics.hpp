// Scores of predictions against the truth, each from 0 to 1 and defined as in scikit-learn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace amil::report {

// A class or a cluster for each vertex, numbered from 0.
using groups = std::vector<std::int32_t>;
using groups_view = std::span<const std::int32_t>;
constexpr std::int32_t no_group = -1;

// One more than the largest number.
std::size_t group_count(groups_view members);
// Vertices in no group are not counted.
std::vector<std::size_t> group_sizes(groups_view members);
// The groups' numbers, by falling size.
std::vector<std::size_t> largest_first(const std::vector<std::size_t>& sizes);

// These four take two lists of one length, without `no_group`.
double accuracy(groups_view truth, groups_view predicted);
// The mean F1 over the classes that occur in either list.
double macro_f1(groups_view truth, groups_view predicted);
// The paper's AC: accuracy under the best one-to-one matching of clusters to classes.
double matched_accuracy(groups_view truth, groups_view clusters);
// Mutual information over the arithmetic mean of the two entropies.
double normalized_mutual_information(groups_view truth, groups_view clusters);

struct ranking_scores {
  double auc = 0;
  double average_precision = 0;
};

// How well the positives' scores rank above the negatives'. Equal scores share one threshold.
ranking_scores score_ranking(std::vector<double> positives, std::vector<double> negatives);

}  // namespace amil::report
