#include "adapters/report/scores/metrics.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <numeric>
#include <random>

#include "adapters/report/scores/matching.hpp"

namespace amil::report {

BOOST_AUTO_TEST_SUITE(metrics, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(a_fixed_assignment_scores_as_in_scikit_learn) {
  const groups truth{0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 1, 0};
  const groups found{1, 1, 1, 0, 2, 0, 0, 0, 1, 2, 2, 4, 2, 1, 0, 0};
  BOOST_TEST(accuracy(truth, found) == 0.3125);
  BOOST_TEST(macro_f1(truth, found) == 0.22095238095238096);
  BOOST_TEST(matched_accuracy(truth, found) == 0.5625);
  BOOST_TEST(normalized_mutual_information(truth, found) == 0.3986412543023263);
}

BOOST_AUTO_TEST_CASE(renaming_the_clusters_changes_nothing) {
  const groups truth{0, 0, 1, 1, 2};
  const groups renamed{2, 2, 0, 0, 1};
  BOOST_TEST(matched_accuracy(truth, renamed) == 1.0);
  BOOST_TEST(normalized_mutual_information(truth, renamed) == 1.0);
}

BOOST_AUTO_TEST_CASE(one_cluster_tells_nothing_unless_there_is_one_class) {
  BOOST_TEST(normalized_mutual_information(groups{0, 1, 0, 1}, groups{0, 0, 0, 0}) == 0.0);
  BOOST_TEST(normalized_mutual_information(groups{0, 0}, groups{0, 0}) == 1.0);
}

BOOST_AUTO_TEST_CASE(the_matching_is_the_best_of_all_permutations) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t size = 1 + trial % 6;
    count_table table(size, std::vector<std::int64_t>(size));
    for (auto& row : table) std::ranges::generate(row, [&] { return random() % (2 + trial); });
    std::vector<std::size_t> column(size);
    std::iota(column.begin(), column.end(), 0);
    std::int64_t best = 0;
    do {
      std::int64_t sum = 0;
      for (std::size_t row = 0; row < size; ++row) sum += table[row][column[row]];
      best = std::max(best, sum);
    } while (std::next_permutation(column.begin(), column.end()));
    BOOST_TEST_REQUIRE(heaviest_matching(table) == best);
  }
}

BOOST_AUTO_TEST_CASE(a_ranking_with_ties_scores_as_in_scikit_learn) {
  const auto scores = score_ranking({0.4, 0.7, 0.9, 0.7, 0.1}, {0.8, 0.4, 0.7, 0.4, 0.2, 0});
  BOOST_TEST(scores.auc == 0.6333333333333333);
  BOOST_TEST(scores.average_precision == 0.64);
}

BOOST_AUTO_TEST_CASE(equal_scores_rank_as_chance) {
  const auto scores = score_ranking({1, 1, 1}, {1, 1, 1});
  BOOST_TEST(scores.auc == 0.5);
  BOOST_TEST(scores.average_precision == 0.5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::report
