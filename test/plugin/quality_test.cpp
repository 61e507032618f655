// What the default promises for the graphs that people really have. Chance recovers a third.
#include "test/plugin/planted.hpp"

using namespace amil;
using namespace amil::test;

BOOST_AUTO_TEST_SUITE(quality)

BOOST_AUTO_TEST_CASE(the_paper_preset_learns_the_topology) {
  const outcome result =
      planted({.words = true}).embed(quick("paper").set("epochs", 60).set("learning_rate", 0.01));
  BOOST_TEST(result.history.back().losses.at("topology") <
             0.9 * result.history[0].losses.at("topology"));
  BOOST_TEST(recovered(result.embedding) > 0.95);
}

BOOST_AUTO_TEST_CASE(good_edges_are_trusted_and_useless_ones_are_not) {
  const outcome good = planted({.vertices = 1500, .signal = 0.4}).embed(quick("default"));
  BOOST_TEST(good.model.summary().trust > 0.8);
  BOOST_TEST(recovered(good.embedding) > 0.95);
  const outcome useless =
      planted({.vertices = 1500, .homophily = 0, .signal = 1.5}).embed(quick("default"));
  BOOST_TEST(useless.model.summary().trust < 0.2);
  BOOST_TEST(recovered(useless.embedding) > 0.95);
}

BOOST_AUTO_TEST_CASE(the_spread_of_noise_is_not_taken_for_signal_that_outweighs_the_edges) {
  const planted g(
      {.vertices = 2000, .columns = 120, .degree = 20, .homophily = 0.4, .signal = 0.13});
  BOOST_TEST(g.embed({{"epochs", 0}}).model.summary().trust > 0.5);
}

BOOST_AUTO_TEST_CASE(structure_alone_finds_communities) {
  const planted g({.columns = 0});
  BOOST_TEST(recovered(g.embed().embedding) > 0.95);
  check_refused(AMIL_INVALID_INPUT, "needs attributes", [&] { g.embed(quick("paper")); });
}

BOOST_AUTO_TEST_CASE(attributes_that_never_vary_leave_the_structure) {
  planted g({});
  std::ranges::fill(g.values, 1);
  const outcome trained = g.embed(quick("default"));
  BOOST_TEST(recovered(trained.embedding) > 0.95);
  BOOST_TEST((values_of(g.apply(trained.model)) == values_of(trained)));
}

BOOST_AUTO_TEST_CASE(the_units_of_columns_and_weights_and_constant_columns_do_not_matter) {
  for (const bool words : {false, true}) {
    planted g({.columns = 90, .words = words});
    g.weights.assign(g.targets.size(), 1);
    for (std::size_t v = 0; v < g.n; ++v) g.value(v, 5) = 0;
    const auto expected = values_of(g.embed(quick("default")));
    std::ranges::fill(g.weights, 0x1p-30F);
    for (std::size_t v = 0; v < g.n; ++v) {
      g.value(v, 0) *= 0x1p20F;
      g.value(v, 1) *= 0x1p-20F;
      g.value(v, 5) = 1e9F;
    }
    BOOST_TEST(embedding_error(values_of(g.embed(quick("default"))), expected) < 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(heavy_edges_count_for_more) {
  planted g({.vertices = 900, .degree = 20, .homophily = 0, .signal = 0.3});
  const double unweighted = recovered(g.embed(quick("default")).embedding);
  for (std::size_t e = 0; e < g.targets.size(); ++e) {
    g.weights.push_back(g.sources[e] % 3 == g.targets[e] % 3 ? 50 : 1);
  }
  BOOST_TEST(recovered(g.embed(quick("default")).embedding) > unweighted + 0.2);
}

BOOST_AUTO_TEST_CASE(a_vertex_without_attributes_is_placed_by_its_neighbours) {
  for (const bool words : {false, true}) {
    for (const double trust : {0.0, 1.0}) {
      planted g({.columns = 60, .degree = 12, .words = words});
      g.missing.resize(g.n);
      std::fill(g.missing.begin() + 270, g.missing.end(), 1);
      g.value(299, 0) = NAN;  // What a missing row holds is never read.
      BOOST_TEST(recovered(g.embed(quick("default").set("trust", trust)).embedding, 270) > 0.9);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_vertex_without_edges_is_placed_by_its_attributes) {
  planted g({.signal = 2});
  for (std::size_t e = 0; e < g.targets.size(); ++e) {
    if (std::max(g.sources[e], g.targets[e]) >= 270) g.targets[e] = g.sources[e];
  }
  BOOST_TEST(recovered(g.embed(quick("default")).embedding, 270) > 0.9);
}

BOOST_AUTO_TEST_CASE(fewer_attributes_than_dimensions_are_enough) {
  BOOST_TEST(recovered(planted({.columns = 3, .signal = 2}).embed().embedding) > 0.95);
}

BOOST_AUTO_TEST_CASE(a_million_sparse_columns_are_no_obstacle) {
  const planted g({.columns = 600, .words = true});
  sparse_copy sparse(g);
  sparse.given.columns = 1'000'000;
  for (std::uint32_t& column : sparse.indices) column *= 1666;
  BOOST_TEST(
      recovered(embed(simple_graph(g.arcs()), sparse.attributes(), quick("default")).embedding) >
      0.95);
}

BOOST_AUTO_TEST_SUITE_END()
