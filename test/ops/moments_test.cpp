#include "ops/dense/moments.hpp"

#include <boost/test/unit_test.hpp>

#include "ops/dense/rows.hpp"
#include "test/support/reference.hpp"

using namespace amil;
using namespace amil::test;

namespace {

// By the definition, over the rows that are not all zeros.
reference slow_covariance(ops::const_view x) {
  const auto count = static_cast<double>(ops::any_rows(x).non_zero_rows());
  reference mean(1, x.columns);
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < x.columns; ++j) mean(0, j) += x(i, j) / count;
  }
  reference centred(x);
  centred.update([&](double value, auto i, auto j) {
    return ops::any_rows(x).is_zero_row(i) ? 0 : (value - mean(0, j)) / std::sqrt(count);
  });
  return centred.transposed() * centred;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(moments)

BOOST_AUTO_TEST_CASE(the_covariance_survives_an_offset_a_trend_and_missing_rows) {
  ops::matrix x = random_matrix(4500, 70, 1);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    x(i, 3) += 1000;
    x(i, 66) += static_cast<float>(i) / 1000;
    if (i % 7 == 0 || i < 300) ops::fill(x.row_range(i, 1), 0);
  }
  const ops::moments found = ops::moments_of(x, {});
  BOOST_TEST(found.rows == 3600);
  BOOST_TEST(relative_error(found.covariance, slow_covariance(x)) < 1e-4);
}

BOOST_AUTO_TEST_CASE(an_image_a_part_and_a_union_need_no_second_pass) {
  ops::matrix x = random_matrix(600, 9, 2);
  ops::add_to_rows(std::vector<float>(9, 0.5F).data(), x);
  ops::fill(x.row_range(0, 200).column_range(4, 5), 0);
  const ops::moments all = ops::moments_of(x, {});
  const ops::affine_map map{random_matrix(9, 3, 3), random_matrix(1, 3, 4)};
  BOOST_TEST(relative_error(all.after(map).covariance, slow_covariance(map(x))) < 1e-5);
  const ops::moments both =
      ops::moments_of(x.row_range(0, 150), {}).with(ops::moments_of(x.row_range(150, 450), {}));
  BOOST_TEST(relative_error(both.covariance, slow_covariance(x)) < 1e-5);
  BOOST_TEST(relative_error(both.mean, all.mean) < 1e-5);
  BOOST_TEST(relative_error(all.column_range(4, 5).among(400).covariance,
                            slow_covariance(x.column_range(4, 5))) < 1e-5);
}

BOOST_AUTO_TEST_CASE(a_regression_recovers_an_affine_map) {
  const ops::affine_map map{random_matrix(6, 2, 5), random_matrix(1, 2, 6)};
  const ops::affine_map both = ops::affine_map::selection(6, 0, 6).along_with(map);
  const ops::affine_map found =
      ops::regression(ops::moments_of(both(random_matrix(300, 6, 7)), {}), 6);
  BOOST_TEST(relative_error(found.weights, map.weights) < 1e-4);
  BOOST_TEST(relative_error(found.bias, map.bias) < 1e-4);
}

BOOST_AUTO_TEST_SUITE_END()
