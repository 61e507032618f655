#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>

#include "adapters/report/map/repulsion.hpp"
#include "adapters/report/map/tsne.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/neighbours.hpp"
#include "test/report/blobs.hpp"

namespace amil::report {
namespace {

ops::matrix tsne_rows(ops::const_view points) {
  const std::vector<point> map = tsne(points, 0);
  ops::matrix rows(map.size(), 2);
  for (std::size_t i = 0; i < map.size(); ++i) {
    rows(i, 0) = map[i].x;
    rows(i, 1) = map[i].y;
  }
  return rows;
}

std::vector<std::size_t> others_by_distance(ops::const_view x, std::size_t row) {
  std::vector<std::pair<double, std::size_t>> others;
  for (std::size_t other = 0; other < x.rows; ++other) {
    if (other != row) others.emplace_back(test::squared_distance(x, row, other), other);
  }
  std::ranges::sort(others);
  std::vector<std::size_t> order(others.size());
  std::ranges::transform(others, order.begin(), [](const auto& each) { return each.second; });
  return order;
}

// Venna and Kaski's measure: 1 when every neighbour on the map is a neighbour in the data.
double trustworthiness(ops::const_view data, ops::const_view map, double k) {
  double penalty = 0;
  for (std::size_t row = 0; row < data.rows; ++row) {
    const auto truly = others_by_distance(data, row);
    const auto shown = others_by_distance(map, row);
    for (std::size_t i = 0; i < k; ++i) {
      penalty += std::max(0.0, std::ranges::find(truly, shown[i]) - truly.begin() + 1 - k);
    }
  }
  return 1 - 2 * penalty / (data.rows * k * (2 * data.rows - 3 * k - 1));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(geometry)

BOOST_AUTO_TEST_CASE(nearest_by_distance_agrees_with_sorting_all_rows) {
  const test::blobs data(401, 3, 2, 5);
  const auto matches = ops::nearest_by_distance(data.points, 4);
  for (const std::size_t row : {0, 255, 256, 400}) {
    const auto expected = others_by_distance(data.points, row);
    for (std::size_t rank = 0; rank < 4; ++rank) {
      const auto [distance, other] = matches[row * 4 + rank];
      BOOST_TEST(other == expected[rank]);
      BOOST_TEST(std::abs(distance - test::squared_distance(data.points, row, other)) < 1e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(cosine_search_ignores_length_and_never_lists_the_row_itself) {
  const std::vector<float> rows{0, 0, 1, 0, 3e30, 4e30, 4e-30, 3e-30, -1, 0};
  const auto matches = ops::nearest_by_cosine({rows.data(), 5, 2}, 4);
  const std::vector<ops::match> expected{{0.8F, 3}, {0.6F, 2}, {0, 0}, {-1, 4}};
  for (std::size_t rank = 0; rank < 4; ++rank) {
    BOOST_TEST(matches[4 + rank].row == expected[rank].row);
    BOOST_TEST(std::abs(matches[4 + rank].score - expected[rank].score) < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(repulsion_agrees_with_a_plain_loop) {
  const ops::matrix at = test::blobs(2, 1, 0, 2 * repulsion_block).points;
  const std::size_t points = repulsion_block + 37;
  ops::matrix sums(3, at.columns());
  sum_repulsion(at, points, repulsion_block, sums);
  for (std::size_t i = repulsion_block; i < points; ++i) {
    std::array<double, 3> expected{};
    for (std::size_t j = 0; j < points; ++j) {
      const double dx = at(0, i) - at(0, j);
      const double dy = at(1, i) - at(1, j);
      const double q = 1 / (1 + dx * dx + dy * dy);
      expected = {expected[0] + q * q * dx, expected[1] + q * q * dy, expected[2] + q};
    }
    for (std::size_t row = 0; row < 3; ++row) {
      BOOST_TEST(std::abs(sums(row, i) - expected[row]) < 1e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(tsne_keeps_neighbours_that_no_projection_could) {
  const test::blobs data(240, 8, 10);
  const ops::matrix map = tsne_rows(data.points);
  BOOST_TEST(trustworthiness(data.points, map, 5) > 0.98);
  for (std::size_t row = 0; row < 240; ++row) {
    BOOST_TEST(data.labels[others_by_distance(map, row)[0]] == data.labels[row]);
  }
}

BOOST_AUTO_TEST_CASE(tsne_does_not_depend_on_the_threads) {
  const test::blobs data(130, 3, 4);
  const auto draw = [&] { return tsne_rows(data.points); };
  const ops::matrix one = test::on_threads(1, draw);
  BOOST_TEST(std::equal(one.row(0), one.row(130), test::on_threads(4, draw).row(0)));
}

BOOST_AUTO_TEST_CASE(tsne_places_tiny_flat_and_constant_inputs) {
  for (const std::size_t rows : {1, 2, 3, 20}) {
    test::blobs line(rows, 1, 0, 1);
    BOOST_TEST(ops::all_finite(tsne_rows(line.points)));
    ops::fill(line.points, 5);
    BOOST_TEST(ops::all_finite(tsne_rows(line.points)));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::report
