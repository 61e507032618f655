#include "adapters/report/scores/metrics.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "adapters/report/scores/matching.hpp"

namespace amil::report {
namespace {

// Square, so that every class has a cluster to match, if only an empty one.
count_table contingency(groups_view truth, groups_view found) {
  const std::size_t size = std::max(group_count(truth), group_count(found));
  count_table counts(size, std::vector<std::int64_t>(size));
  for (std::size_t i = 0; i < truth.size(); ++i) ++counts[truth[i]][found[i]];
  return counts;
}

// What a group of `size` members among `total` adds to an entropy.
double entropy_term(double size, double total) {
  return size > 0 ? size / total * std::log(total / size) : 0;
}

double entropy(groups_view members) {
  double sum = 0;
  for (const std::size_t size : group_sizes(members)) sum += entropy_term(size, members.size());
  return sum;
}

}  // namespace

std::size_t group_count(groups_view members) {
  return members.empty() ? 0 : *std::max_element(members.begin(), members.end()) + 1;
}

std::vector<std::size_t> group_sizes(groups_view members) {
  std::vector<std::size_t> sizes(group_count(members));
  for (const std::int32_t group : members) {
    if (group != no_group) ++sizes[group];
  }
  return sizes;
}

std::vector<std::size_t> largest_first(const std::vector<std::size_t>& sizes) {
  std::vector<std::size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t each) { return sizes[each]; });
  return order;
}

double accuracy(groups_view truth, groups_view predicted) {
  const double right = std::inner_product(truth.begin(), truth.end(), predicted.begin(), 0.0,
                                          std::plus<>(), std::equal_to<>());
  return right / truth.size();
}

double macro_f1(groups_view truth, groups_view predicted) {
  const std::size_t classes = std::max(group_count(truth), group_count(predicted));
  std::vector<double> right(classes);
  std::vector<double> mentions(classes);
  for (std::size_t i = 0; i < truth.size(); ++i) {
    if (truth[i] == predicted[i]) ++right[truth[i]];
    ++mentions[truth[i]];
    ++mentions[predicted[i]];
  }
  double sum = 0;
  std::size_t present = 0;
  for (std::size_t each = 0; each < classes; ++each) {
    if (mentions[each] == 0) continue;
    sum += 2 * right[each] / mentions[each];
    ++present;
  }
  return sum / present;
}

double matched_accuracy(groups_view truth, groups_view clusters) {
  return static_cast<double>(heaviest_matching(contingency(truth, clusters))) / truth.size();
}

double normalized_mutual_information(groups_view truth, groups_view clusters) {
  const double separate = entropy(truth) + entropy(clusters);
  if (separate == 0) return 1;  // One class and one cluster agree perfectly.
  double joint = 0;
  for (const auto& row : contingency(truth, clusters)) {
    for (const std::int64_t count : row) joint += entropy_term(count, truth.size());
  }
  return std::clamp(2 * (separate - joint) / separate, 0.0, 1.0);
}

ranking_scores score_ranking(std::vector<double> positives, std::vector<double> negatives) {
  tbb::parallel_sort(positives, std::greater<>());
  tbb::parallel_sort(negatives, std::greater<>());
  ranking_scores sums;
  std::size_t above = 0;  // Negatives that beat the threshold.
  for (std::size_t first = 0, last = 0; first < positives.size(); first = last) {
    const double threshold = positives[first];
    while (last < positives.size() && positives[last] == threshold) ++last;
    while (above < negatives.size() && negatives[above] > threshold) ++above;
    std::size_t reached = above;
    while (reached < negatives.size() && negatives[reached] == threshold) ++reached;
    const double found = last - first;
    sums.auc += found * (negatives.size() - (above + reached) / 2.0);
    sums.average_precision += found * last / (last + reached);
  }
  return {sums.auc / positives.size() / negatives.size(),
          sums.average_precision / positives.size()};
}

}  // namespace amil::report
