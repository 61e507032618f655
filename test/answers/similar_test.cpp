#include <set>

#include "test/answers/clouds.hpp"

namespace amil::test {
namespace {

using vertex_numbers = std::vector<std::uint32_t>;

// By a plain loop in double precision.
vertex_numbers truly_nearest(const clouds& rows, std::size_t query, std::size_t top) {
  const auto dot = [&](std::size_t a, std::size_t b) {
    const float* row = &rows.values[a * rows.dimensions];
    return std::inner_product(row, row + rows.dimensions, &rows.values[b * rows.dimensions], 0.0);
  };
  std::vector<std::pair<double, std::uint32_t>> all;
  for (std::uint32_t v = 0; v < rows.values.size() / rows.dimensions; ++v) {
    if (v != query) all.emplace_back(-dot(query, v) / std::sqrt(dot(v, v)), v);
  }
  std::ranges::partial_sort(all, all.begin() + top);
  vertex_numbers nearest;
  for (std::size_t rank = 0; rank < top; ++rank) nearest.push_back(all[rank].second);
  return nearest;
}

vertex_numbers list_of(const neighbour_lists& found, std::size_t list) {
  const std::uint32_t* first = found.neighbours.data() + list * found.top;
  return {first, first + found.top};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(searching)

BOOST_AUTO_TEST_CASE(exact_lists_follow_the_queries_and_agree_with_a_plain_loop) {
  const clouds rows(700, 3, 1);
  const vertex_numbers queries{699, 3, 3, 0};
  const neighbour_lists found = similar(rows.about(), {5, queries});
  for (std::size_t list = 0; list < queries.size(); ++list) {
    BOOST_TEST(list_of(found, list) == truly_nearest(rows, queries[list], 5));
  }
}

BOOST_AUTO_TEST_CASE(the_approximate_search_has_the_recall_that_it_reports_on_any_threads) {
  const clouds rows(9000, 5, 1, 8);
  const neighbour_lists found = similar(rows.about(1), {.approximate = true});
  double hits = 0;
  for (std::size_t query = 0; query < 9000; query += 60) {
    for (const std::uint32_t v : truly_nearest(rows, query, 10)) {
      hits += std::ranges::count(list_of(found, query), v);
    }
  }
  BOOST_TEST((found.recall >= 0.95 && found.recall < 1), found.recall);
  BOOST_TEST(std::abs(hits / 1500 - found.recall) < 0.025);
  BOOST_TEST((similar(rows.about(3), {.approximate = true}).neighbours == found.neighbours));
}

BOOST_AUTO_TEST_CASE(copies_and_zero_rows_get_full_lists_without_themselves) {
  clouds rows(9000, 5, 1, 4);
  std::fill_n(rows.values.begin(), 4 * 4000, 1.0F);
  std::fill_n(rows.values.begin(), 4 * 500, 0.0F);
  const neighbour_lists found = similar(rows.about(), {.top = 3, .approximate = true});
  for (std::uint32_t query = 0; query < 9000; ++query) {
    const vertex_numbers list = list_of(found, query);
    BOOST_REQUIRE((std::set{list[0], list[1], list[2], query, no_vertex}).size() == 5U);
    if (query >= 500 && query < 4000) BOOST_REQUIRE(found.similarities[3 * query + 2] > 0.9999F);
  }
  BOOST_TEST(found.recall >= 0.95);
}

BOOST_AUTO_TEST_CASE(a_search_that_makes_no_sense_is_refused) {
  const clouds rows(9, 2, 1);
  check_refused(AMIL_INVALID_INPUT, "vertex 9", [&] { similar(rows.about(), {1, {{9}}}); });
  check_refused(AMIL_INVALID_INPUT, "`top`", [&] { similar(rows.about(), {0}); });
  check_refused(AMIL_INVALID_INPUT, "type", [&] { similar(rows.about(), {.among = "film"}); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
