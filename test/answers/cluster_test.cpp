#include <random>
#include <stdexcept>

#include "test/answers/clouds.hpp"

namespace amil::test {

BOOST_AUTO_TEST_SUITE(clustering_vertices)

BOOST_AUTO_TEST_CASE(the_chosen_number_is_the_planted_one) {
  for (const std::size_t count : {2, 5, 17}) {
    const clustering found = cluster(clouds(30 * count, count, 2).about());
    BOOST_TEST(found.descriptions.size() == count);
    for (std::size_t v = count; v < found.clusters.size(); ++v) {
      BOOST_REQUIRE(found.clusters[v] == found.clusters[v - count]);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_far_group_does_not_hide_the_others) {
  constexpr std::size_t rows = 420;
  constexpr std::size_t width = 16;
  std::mt19937 random(3);
  std::vector<float> values(rows * width);
  for (float& value : values) value = static_cast<float>(random() % 1000) / 1000;
  for (std::size_t v = 0; v < 400; ++v) values[v * width + v % 4] += 2;
  for (std::size_t v = 400; v < rows; ++v) values[v * width + 4] += 20;
  BOOST_TEST(cluster({values.data(), rows, width}).descriptions.size() == 5U);
}

BOOST_AUTO_TEST_CASE(the_typical_members_are_the_nearest_to_the_centre) {
  const std::vector<float> line{0, 100, 4, 5, 10, 7};  // The first cluster's centre is 5.2.
  const clustering found = cluster({line.data(), 6, 1}, 2);
  BOOST_TEST(found.descriptions[0].typical == (std::vector<std::uint32_t>{3, 2, 5}));
  BOOST_TEST(found.descriptions[0].vertices == 5U);
  BOOST_TEST(found.descriptions[1].typical == std::vector<std::uint32_t>{1});
}

BOOST_AUTO_TEST_CASE(hundreds_of_clusters_all_get_members_on_any_threads) {
  const clouds rows(900, 300, 5);
  const clustering found = cluster(rows.about(1), 300);
  BOOST_TEST(found.descriptions.size() == 300U);
  BOOST_TEST(std::ranges::count(found.descriptions, 3U, &cluster_description::vertices) > 200);
  BOOST_TEST(cluster(rows.about(3), 300).clusters == found.clusters);
}

BOOST_AUTO_TEST_CASE(equal_rows_one_row_and_no_rows_make_at_most_one_cluster) {
  const std::vector<float> same(600, 1);
  BOOST_TEST(cluster({same.data(), 300, 2}).descriptions.size() == 1U);
  BOOST_TEST(cluster({same.data(), 300, 2}, 280).descriptions.size() == 1U);
  BOOST_TEST(cluster({same.data(), 1, 2}).descriptions.size() == 1U);
  BOOST_TEST(cluster({same.data(), 0, 2}).descriptions.empty());
}

BOOST_AUTO_TEST_CASE(progress_reaches_its_end_and_a_callback_can_stop_the_call) {
  const clouds rows(200, 4, 2);
  subject about = rows.about();
  std::vector<double> shares;
  about.on_progress = [&](const char*, double share) { shares.push_back(share); };
  cluster(about, 4);
  BOOST_TEST(std::ranges::is_sorted(shares));
  BOOST_TEST((shares.size() > 2 && shares.back() == 1));
  about.on_progress = [](const char*, double) { throw std::range_error("stop"); };
  BOOST_CHECK_THROW(cluster(about), std::range_error);
  about.on_progress = nullptr;
  about.options.cancelled = [] { return true; };
  check_refused(AMIL_CANCELLED, "cancelled", [&] { cluster(about); });
}

BOOST_AUTO_TEST_CASE(a_bad_subject_is_refused) {
  clouds rows(20, 2, 1);
  check_refused(AMIL_INVALID_INPUT, "21 clusters of 20", [&] { cluster(rows.about(), 21); });
  const simple_graph other(planted({}).arcs());
  subject about = rows.about();
  about.graph = &other;
  check_refused(AMIL_INVALID_INPUT, "300 vertices, but the embedding has 20",
                [&] { cluster(about); });
  rows.values[7 * rows.dimensions + 1] = NAN;
  check_refused(AMIL_INVALID_INPUT, "Row 7", [&] { cluster(rows.about()); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
