#include "adapters/report/planted_graph.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "adapters/report/scores/evaluation.hpp"
#include "test/report/blobs.hpp"

namespace amil::report {
namespace {

int largest_degree(const planted_graph& graph) {
  std::vector<int> degree(graph.community.size());
  for (const std::uint32_t end : graph.sources) ++degree.at(end);
  for (const std::uint32_t end : graph.targets) ++degree.at(end);
  return std::ranges::max(degree);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(planted_graphs)

BOOST_AUTO_TEST_CASE(sizes_and_homophily_are_as_asked) {
  const auto graph = plant_communities(
      {.vertices = 4000, .communities = 5, .degree = 10, .homophily = 0.5, .columns = 1});
  BOOST_TEST(group_sizes(graph.community) == std::vector<std::size_t>(5, 800));
  BOOST_TEST_REQUIRE(graph.arcs().count == 20'000U);
  double within = 0;
  for (std::size_t edge = 0; edge < 20'000; ++edge) {
    within += graph.community[graph.sources[edge]] == graph.community[graph.targets[edge]];
  }
  BOOST_TEST(std::abs(within / 20'000 - (0.5 + 0.5 / 5)) < 0.015);
}

BOOST_AUTO_TEST_CASE(only_heavy_tails_make_hubs) {
  BOOST_TEST(largest_degree(plant_communities({.heavy_tailed = true, .columns = 1})) > 200);
  BOOST_TEST(largest_degree(plant_communities({.heavy_tailed = false, .columns = 1})) < 35);
}

BOOST_AUTO_TEST_CASE(dense_attributes_show_the_communities_as_far_as_the_signal_goes) {
  const auto recovered = [](double signal) {
    const auto graph = plant_communities({.vertices = 400, .columns = 32, .signal = signal});
    return score_clustering({graph.values.data(), 400, 32}, graph.community, 0).nmi;
  };
  BOOST_TEST(recovered(3) > 0.99);
  BOOST_TEST(recovered(0) < 0.1);
}

BOOST_AUTO_TEST_CASE(at_full_signal_every_word_is_from_the_vertexs_own_topic) {
  const auto graph =
      plant_communities({.vertices = 50, .communities = 4, .columns = 40, .words = 3, .signal = 1});
  const amil_attributes words = graph.attributes();
  BOOST_TEST_REQUIRE(words.offsets[50] == words.entries);
  for (std::size_t entry = 0; entry < 150; ++entry) {
    BOOST_TEST(static_cast<int>(words.indices[entry] / 10) == graph.community[entry / 3]);
  }
}

BOOST_AUTO_TEST_CASE(the_seed_alone_decides_the_graph) {
  const auto drawn = [](std::size_t threads, std::uint64_t seed) {
    const auto graph =
        test::on_threads(threads, [&] { return plant_communities({.columns = 4, .seed = seed}); });
    return std::pair(graph.targets, graph.values);
  };
  BOOST_TEST((drawn(1, 5) == drawn(4, 5)));
  BOOST_TEST((drawn(1, 5) != drawn(1, 6)));
}

BOOST_AUTO_TEST_CASE(impossible_settings_are_refused) {
  BOOST_CHECK_THROW(plant_communities({.vertices = 3, .communities = 4}), std::invalid_argument);
  BOOST_CHECK_THROW(plant_communities({.homophily = 1.5}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::report
