#include "ops/dense/rows.hpp"

#include <boost/test/unit_test.hpp>

#include <limits>
#include <set>

#include "ops/dense/adam.hpp"
#include "ops/dense/column_summary.hpp"
#include "ops/runtime/random.hpp"
#include "test/support/reference.hpp"

using namespace amil;
using namespace amil::test;

BOOST_AUTO_TEST_SUITE(rows)

BOOST_AUTO_TEST_CASE(element_wise_operations_match_plain_loops) {
  for (const std::size_t columns : {1, 15, 37, 1100}) {
    const ops::matrix x = random_matrix(67, columns, 1);
    const ops::matrix per_column = random_matrix(2, columns, 2);
    ops::matrix y = random_matrix(67, columns, 3);
    reference expected(y);

    ops::blend(2, x, -3, y);
    ops::standardise(y, per_column.row(0), per_column.row(1), y);
    ops::relu(y);
    expected.update([&](double old, auto i, auto j) {
      return std::max(0.0, (2 * x(i, j) - 3 * old - per_column(0, j)) * per_column(1, j));
    });
    BOOST_TEST(relative_error(y, expected) < rounding);

    ops::matrix sums = ops::matrix::zeros(1, columns);
    ops::add_column_sums(x, sums.row(0));
    const reference ones = reference(1, 67).update([](auto...) { return 1; });
    BOOST_TEST(relative_error(sums, ones * x) < rounding);
  }
}

BOOST_AUTO_TEST_CASE(normalising_gives_the_length_and_leaves_zero_rows_zero) {
  ops::matrix x = random_matrix(5, 21, 1);
  ops::fill(x.row_range(2, 1), 0);
  reference expected(x);
  const reference squares = expected * expected.transposed();
  expected.update(
      [&](double v, auto i, auto) { return i == 2 ? 0 : 3 * v / std::sqrt(squares(i, i)); });
  ops::normalise_rows(x, 3);
  BOOST_TEST(relative_error(x, expected) < rounding);
}

BOOST_AUTO_TEST_CASE(logistic_loss_is_exact_for_small_and_saturated_logits) {
  for (const float deviation : {0.1F, 5.0F, 300.0F}) {
    for (const float target : {0.0F, 0.25F, 0.9F, 1.0F}) {
      ops::matrix logits = random_matrix(3, 1091, 1, deviation);
      double loss = 0;
      reference gradient(logits);
      gradient.update([&](double x, auto, auto) {
        loss += 0.5 * (std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))) - target * x);
        return 0.5 * (1 / (1 + std::exp(-x)) - target);
      });
      BOOST_TEST(ops::logistic_loss(logits, target, 0.5F) == loss,
                 boost::test_tools::tolerance(rounding));
      BOOST_TEST(relative_error(logits, gradient) < rounding);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_nan_survives_relu_and_the_loss_so_that_divergence_is_seen) {
  for (const std::size_t column : {3, 36}) {
    ops::matrix x = random_matrix(2, 37, 1);
    BOOST_TEST(ops::all_finite(x));
    x(1, column) = std::numeric_limits<float>::quiet_NaN();
    ops::relu(x);
    BOOST_TEST(!ops::all_finite(x));
    BOOST_TEST(std::isnan(ops::logistic_loss(x, 1, 1)));
  }
}

BOOST_AUTO_TEST_CASE(squash_is_the_sigmoid_or_tanh_by_column) {
  ops::matrix x = random_matrix(4, 19, 1, 3);
  std::vector<float> spans(19, 1);
  spans[2] = spans[18] = 2;
  reference expected(x);
  expected.update([&](double v, auto, auto j) {
    return spans[j] == 2 ? std::tanh(v) : 1 / (1 + std::exp(-v));
  });
  ops::squash(x, spans.data());
  BOOST_TEST(relative_error(x, expected) < rounding);
}

BOOST_AUTO_TEST_CASE(adam_follows_the_published_algorithm) {
  ops::parameter p(3, 21);
  reference value(3, 21);
  reference m(3, 21);
  reference v(3, 21);
  for (unsigned t = 1; t <= 5; ++t) {
    const ops::matrix g = random_matrix(3, 21, t);
    ops::add(1, g, p.gradient);
    ops::adam{.rate = 0.01, .beta1 = 0.5}.step(p, t);
    m.update([&](double old, auto i, auto j) { return 0.5 * old + 0.5 * g(i, j); });
    v.update([&](double old, auto i, auto j) { return 0.999 * old + 0.001 * g(i, j) * g(i, j); });
    value.update([&](double old, auto i, auto j) {
      return old - 0.01 * m(i, j) / (1 - std::pow(0.5, t)) /
                       (std::sqrt(v(i, j) / (1 - std::pow(0.999, t))) + 1e-8);
    });
  }
  BOOST_TEST(relative_error(p.value, value) < 1e-4);  // 1 − 0.999 has five digits as a float.
}

BOOST_AUTO_TEST_CASE(a_column_summary_counts_the_zeros_that_sparse_rows_leave_out) {
  ops::column_summary summary(2);
  const std::vector<float> values{2, 7, -4, 7, 7, 7};
  const std::vector<std::uint32_t> both{0, 1};
  summary.add(both, &values[0]);
  summary.add(both, &values[2]);
  summary.add(std::span(both).last(1), &values[4]);
  summary.add(std::span(both).last(1), &values[5]);
  BOOST_TEST(summary.mean(0) == -0.5);
  BOOST_TEST(summary.deviation(0) == std::sqrt(4.75));
  BOOST_TEST(summary.mean_non_zero_magnitude(0) == 3);
  BOOST_TEST(summary.minimum(1) == 7);
  BOOST_TEST(summary.deviation(1) == 0);
}

BOOST_AUTO_TEST_CASE(a_random_row_depends_on_its_index_and_not_on_its_block) {
  const ops::random_stream stream(1, "test");
  ops::matrix whole(9, 7);
  ops::matrix part(3, 7);
  stream.fill_gaussian(whole);
  stream.fill_gaussian(part, 5);
  BOOST_TEST(relative_error(part, ops::const_view(whole.row_range(5, 3))) == 0);
  const std::set<double> draws{stream.uniform(0), ops::random_stream(2, "test").uniform(0),
                               ops::random_stream(1, "other").uniform(0),
                               ops::random_stream(1, "test", 1).uniform(0)};
  BOOST_TEST(draws.size() == 4U);
}

BOOST_AUTO_TEST_CASE(random_matrices_have_uncorrelated_columns_of_the_right_variance) {
  constexpr std::size_t n = 8000;
  const ops::random_stream stream(3, "test");
  const auto check = [&](const ops::matrix& x, double variance) {
    reference expected(x.columns(), x.columns());
    expected.update([&](double, auto i, auto j) { return i == j ? n * variance : 0; });
    // Sampling alone gives about √(columns / n), or 0.03.
    BOOST_TEST(relative_error(reference(x).transposed() * x, expected) < 0.05);
  };
  ops::matrix x(n, 7);
  stream.fill_gaussian(x);
  check(x, 1);
  stream.fill_signs(x);
  check(x, 1);
  stream.fill_uniform(x, 2);
  check(x, 4.0 / 3);
}

BOOST_AUTO_TEST_SUITE_END()
