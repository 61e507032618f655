#include <boost/test/unit_test.hpp>

#include <numeric>
#include <random>

#include "ops/dense/best_matches.hpp"
#include "ops/sparse/short_sort.hpp"

using namespace amil;

BOOST_AUTO_TEST_SUITE(selection)

BOOST_AUTO_TEST_CASE(a_short_sort_agrees_with_the_standard_one) {
  std::mt19937 random(1);
  for (const std::uint32_t range : {5U, 1U << 26, ~0U}) {
    for (std::size_t count = 0; count < 40; ++count) {
      std::vector<std::uint32_t> keys(count);
      for (std::uint32_t& key : keys) key = random() % range;
      std::vector<std::uint32_t> expected = keys;
      std::ranges::sort(expected);
      ops::short_sort(std::span(keys));
      BOOST_TEST(keys == expected);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_best_matches_are_the_first_of_the_highest_above_the_least) {
  std::mt19937 random(1);
  ops::best_matches best(1);
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t k = 1 + random() % 24;
    const int values = 2 << trial % 12;  // The few make ties.
    std::vector<float> scores(random() % 300);
    const int least = 1 - values / 2;
    for (float& score : scores) score = least + static_cast<int>(random() % values);
    std::vector<std::uint32_t> expected(scores.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, std::greater(), [&](auto row) { return scores[row]; });
    std::erase_if(expected, [&](auto row) { return scores[row] <= 0; });
    expected.resize(std::min(k, expected.size()));

    best.reset(k, 0);
    best.offer(scores.data(), scores.size(), 0);
    std::vector<std::uint32_t> found;
    for (const ops::match& each : best.best()) found.push_back(each.row);
    BOOST_TEST(found == expected);
  }
}

BOOST_AUTO_TEST_SUITE_END()
