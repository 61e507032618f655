#include "adapters/report/scores/evaluation.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "ops/dense/rows.hpp"
#include "ops/points/k_means.hpp"
#include "ops/points/points.hpp"
#include "test/report/blobs.hpp"

namespace amil::report {

using test::blobs;

groups k_means(ops::const_view points, std::size_t clusters, std::uint64_t seed) {
  const auto found = ops::k_means(ops::standardised(points), {clusters, seed}).of_row;
  return {found.begin(), found.end()};
}

BOOST_AUTO_TEST_SUITE(evaluation)

BOOST_AUTO_TEST_CASE(each_row_is_tested_once_and_never_in_its_own_training_set) {
  groups labels(70, 0);
  labels.resize(103, 1);
  std::vector<int> tested(labels.size());
  for (const fold& each : stratified_folds(labels, 0)) {
    BOOST_TEST(each.train.size() + each.test.size() == labels.size());
    BOOST_TEST(std::ranges::count_if(each.test, [](auto row) { return row < 70; }) == 7);
    for (const std::uint32_t row : each.test) {
      ++tested[row];
      BOOST_TEST(std::ranges::count(each.train, row) == 0);
    }
  }
  BOOST_TEST(std::ranges::count(tested, 1) == std::ssize(labels));
}

BOOST_AUTO_TEST_CASE(a_seed_gives_the_folds_that_it_gives_in_scikit_learn) {
  groups labels;
  for (int i = 0; i < 40; ++i) labels.push_back((i * i + 2) % 5 % 3);
  std::vector<fold> folds = stratified_folds(labels, 4);
  for (fold& each : folds) std::ranges::sort(each.test);
  BOOST_TEST(folds[0].test == (std::vector<std::uint32_t>{4, 9, 15, 17}));
  BOOST_TEST(folds[1].test == (std::vector<std::uint32_t>{6, 13, 16, 20}));
}

BOOST_AUTO_TEST_CASE(a_seed_gives_the_clusters_that_it_gives_in_scikit_learn) {
  ops::matrix scattered(60, 2);
  for (int i = 0; i < 60; ++i) {
    scattered(i, 0) = (7 * i * i + 3 * i) % 101;
    scattered(i, 1) = (5 * i * i * i + i) % 103;
  }
  using sizes = std::vector<std::size_t>;
  BOOST_TEST(group_sizes(k_means(scattered, 9, 0)) == (sizes{9, 7, 7, 7, 7, 7, 6, 5, 5}));
  BOOST_TEST(group_sizes(k_means(scattered, 9, 1)) == (sizes{10, 7, 7, 7, 7, 7, 6, 5, 4}));
}

BOOST_AUTO_TEST_CASE(overlapping_gaussians_score_near_the_best_possible) {
  const blobs data(1000, 2, std::sqrt(2.0F), 2);  // The centres are two deviations apart.
  const double best_possible = 0.8413;            // Φ(1)
  const auto scores = score_classification(data.points, data.labels, 0);
  BOOST_TEST(std::abs(scores.libsvm.accuracy - best_possible) < 0.03);
  BOOST_TEST(std::abs(scores.libsvm.macro_f1 - best_possible) < 0.03);
  BOOST_TEST(std::abs(score_clustering(data.points, data.labels, 0).ac - best_possible) < 0.03);
#ifdef AMIL_HAVE_LIBLINEAR
  BOOST_TEST(std::abs(scores.liblinear.value().accuracy - best_possible) < 0.03);
#endif
}

BOOST_AUTO_TEST_CASE(only_the_kernel_machine_separates_a_disc_from_its_surroundings) {
  blobs data(400, 1, 0, 2);
  for (std::size_t i = 0; i < 400; ++i) {
    data.labels[i] = std::hypot(data.points(i, 0), data.points(i, 1)) < 1.18F ? 0 : 1;
  }
  const auto scores = score_classification(data.points, data.labels, 0);
  BOOST_TEST(scores.libsvm.accuracy > 0.95);
#ifdef AMIL_HAVE_LIBLINEAR
  BOOST_TEST(scores.liblinear.value().accuracy < 0.7);
#endif
}

BOOST_AUTO_TEST_CASE(labels_that_mean_nothing_score_as_chance) {
  const blobs data(400, 2, 0, 64);  // Wide enough to be learnt by heart.
  BOOST_TEST(score_classification(data.points, data.labels, 0).libsvm.accuracy < 0.6);
  BOOST_TEST(score_clustering(data.points, data.labels, 0).nmi < 0.03);
}

BOOST_AUTO_TEST_CASE(missing_labels_are_left_out_and_a_class_of_one_is_simply_missed) {
  blobs data(150, 3, 30);
  std::fill_n(data.labels.begin(), 50, no_group);
  data.labels.back() = 9;
  const auto scores = score_classification(data.points, data.labels, 0);
  BOOST_TEST(scores.vertices == 100U);
  BOOST_TEST(scores.libsvm.accuracy == 0.99);
}

BOOST_AUTO_TEST_CASE(two_vertices_of_two_classes_can_be_scored) {
  const blobs data(2, 2, 10);
  BOOST_TEST(score_classification(data.points, data.labels, 0).libsvm.accuracy == 0);
  BOOST_TEST(score_clustering(data.points, data.labels, 0).ac == 1);
}

BOOST_AUTO_TEST_CASE(labels_that_cannot_be_classes_are_refused) {
  const blobs data(most_classes + 1, 2, 1);
  groups each_its_own(data.labels.size());
  std::iota(each_its_own.begin(), each_its_own.end(), 0);
  for (const groups& labels : {groups{0, 1}, groups(data.labels.size(), 0),
                               groups(data.labels.size(), no_group), each_its_own}) {
    BOOST_CHECK_THROW(score_classification(data.points, labels, 0), std::invalid_argument);
    BOOST_CHECK_THROW(score_clustering(data.points, labels, 0), std::invalid_argument);
  }
}

BOOST_AUTO_TEST_CASE(results_do_not_depend_on_the_threads) {
  const blobs data(600, 4, 1.5F);
  const auto all_results = [&] {
    const auto scores = score_classification(data.points, data.labels, 3);
    return std::tuple(scores.libsvm.macro_f1, scores.liblinear.value_or(scores.libsvm).macro_f1,
                      k_means(data.points, 9, 3));
  };
  BOOST_TEST((test::on_threads(1, all_results) == test::on_threads(4, all_results)));
}

BOOST_AUTO_TEST_CASE(k_means_finds_distant_groups_in_any_units) {
  for (const auto& [factor, offset] : {std::pair{1.0F, 0.0F}, {1e25F, 0}, {1e-25F, 0}, {1, 1e5F}}) {
    blobs data(700, 7, 20);
    data.change_units(factor, offset);
    BOOST_TEST(matched_accuracy(data.labels, k_means(data.points, 7, 0)) == 1);
  }
}

BOOST_AUTO_TEST_CASE(k_means_assigns_the_rows_outside_its_sample_too) {
  const blobs data(40'000, 3, 20, 3);
  BOOST_TEST(matched_accuracy(data.labels, k_means(data.points, 3, 0)) == 1);
}

BOOST_AUTO_TEST_CASE(clusters_are_numbered_by_falling_size) {
  const std::vector<float> line{50, 0, 1, 99, 2, 51};
  BOOST_TEST(k_means({line.data(), 6, 1}, 3, 0) == (groups{1, 0, 0, 2, 0, 1}));
}

BOOST_AUTO_TEST_CASE(there_may_be_as_many_clusters_as_rows_but_no_more) {
  const blobs data(12, 2, 1);
  BOOST_TEST(group_sizes(k_means(data.points, 12, 0)) == std::vector<std::size_t>(12, 1));
}

BOOST_AUTO_TEST_CASE(equal_rows_stay_in_one_cluster) {
  blobs data(30, 2, 0);
  ops::fill(data.points, 3);
  BOOST_TEST(k_means(data.points, 4, 0) == groups(30, 0));
  BOOST_TEST(score_classification(data.points, data.labels, 0).libsvm.accuracy <= 0.5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::report
