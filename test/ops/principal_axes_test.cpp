#include "ops/dense/principal_axes.hpp"

#include <boost/test/unit_test.hpp>

#include <numbers>

#include "test/support/reference.hpp"

using namespace amil;
using namespace amil::test;

namespace {

// Cosine waves are orthogonal, so Σ amplitude · wave(row) · wave(column) has known axes.
double wave(std::size_t k, std::size_t i, std::size_t length) {
  const auto real = [](std::size_t value) { return static_cast<double>(value); };
  return std::sqrt(2.0) * std::cos(std::numbers::pi * real(k + 1) * (real(i) + 0.5) / real(length));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(principal_axes)

BOOST_AUTO_TEST_CASE(planted_axes_are_found_in_narrow_and_wide_matrices_and_no_others) {
  constexpr std::size_t n = 203;
  const std::vector<double> deviations{5, 2, 0.5};
  // Solved exactly, by iterating on the covariance, and by iterating on the rows.
  for (const std::size_t columns : {5, 140, 301}) {
    ops::matrix x(n, columns);
    for (std::size_t at = 0; at < n * columns; ++at) {
      double value = 0.25;
      for (std::size_t k = 0; k < 3; ++k) {
        value += deviations[k] * wave(k, at / columns, n) * wave(k, at % columns, columns) /
                 std::sqrt(columns);
      }
      x(at / columns, at % columns) = static_cast<float>(value);
    }
    const auto found = ops::principal_axes(x, 12, {}, {1, "test"});
    ops::matrix y(n, 12);
    found.projection.apply(x, y);
    reference expected(n, 12);
    expected.update([&](double, auto i, auto k) {
      return k < 3 ? std::copysign(deviations[k], y(0, k)) * wave(k, i, n) : 0;
    });
    BOOST_TEST(relative_error(y, expected) < 1e-4, columns << " columns");
    BOOST_TEST(found.variances[1] == 4, boost::test_tools::tolerance(1e-4));
    BOOST_TEST(found.variances[3] == 0);
  }
}

BOOST_AUTO_TEST_SUITE_END()
