#include "ops/dense/dense.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <numeric>

#include "ops/dense/nearest.hpp"
#include "test/support/reference.hpp"

using namespace amil;
using namespace amil::test;

BOOST_AUTO_TEST_SUITE(dense)

BOOST_AUTO_TEST_CASE(products_match_a_plain_loop_on_odd_sizes_and_across_tiles) {
  using sizes = std::array<std::size_t, 3>;
  for (const auto [m, k, n] : {sizes{1, 1, 1},
                               {3, 0, 5},
                               {0, 4, 2},
                               {17, 33, 1},
                               {17, 1, 33},
                               {301, 19, 531},
                               {23, 3101, 19}}) {
    BOOST_TEST_CONTEXT(m << " × " << k << " × " << n) {
      const ops::matrix a = random_matrix(m, k, 1);
      const ops::matrix b = random_matrix(k, n, 2);
      const ops::matrix a_t = random_matrix(k, m, 3);
      const ops::matrix b_t = random_matrix(n, k, 4);
      ops::matrix c = random_matrix(m, n, 5);
      ops::multiply(a, b, c);
      BOOST_TEST(relative_error(c, reference(a) * b) < rounding);

      const reference before(c);
      ops::multiply(transposed(ops::factor(a_t)), transposed(ops::factor(b_t)), c,
                    {.into = ops::store::add});
      reference expected = reference(a_t).transposed() * reference(b_t).transposed();
      expected.update([&](double x, auto i, auto j) { return x + before(i, j); });
      BOOST_TEST(relative_error(c, expected) < rounding);
    }
  }
}

BOOST_AUTO_TEST_CASE(bias_relu_and_gate_reach_every_tile) {
  const ops::matrix a = random_matrix(270, 7, 1);
  const ops::matrix b = random_matrix(7, 533, 2);
  const ops::matrix bias = random_matrix(1, 533, 3);
  const ops::matrix gate = random_matrix(270, 533, 4);
  ops::matrix c(270, 533);
  ops::multiply(a, b, c, {.bias = bias.row(0), .relu = true, .where_positive = gate});
  reference expected = reference(a) * b;
  expected.update(
      [&](double x, auto i, auto j) { return gate(i, j) > 0 ? std::max(0.0, x + bias(0, j)) : 0; });
  BOOST_TEST(relative_error(c, expected) < rounding);
}

BOOST_AUTO_TEST_CASE(nearest_rows_are_those_of_a_full_sort_and_never_the_row_itself) {
  constexpr std::size_t n = 411;
  constexpr std::size_t k = 7;
  const ops::matrix pool = random_matrix(n, 9, 1);
  const reference scores = reference(pool) * reference(pool).transposed();
  const auto matches = ops::nearest(pool.row_range(100, 300), pool, k, 100);
  for (std::size_t query = 100; query < 400; ++query) {
    std::vector<std::uint32_t> expected(n);
    std::iota(expected.begin(), expected.end(), 0);
    expected.erase(expected.begin() + query);
    std::partial_sort(expected.begin(), expected.begin() + k, expected.end(),
                      [&](auto a, auto b) { return scores(query, a) > scores(query, b); });
    for (std::size_t i = 0; i < k; ++i) {
      BOOST_REQUIRE_EQUAL(matches[(query - 100) * k + i].row, expected[i]);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
