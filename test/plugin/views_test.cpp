// More data must never hurt: what real tables and edge lists have in them, beside what they tell.
#include "ops/dense/rows.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/input_checks.hpp"
#include "plugin/training/collapse.hpp"
#include "test/plugin/planted.hpp"

using namespace amil;
using namespace amil::test;

namespace {

// Only the attributes tell the communities.
planted random_edges() {
  return planted({.vertices = 900, .columns = 12, .homophily = 0, .signal = 2});
}

double recovered_by_default(const planted& g) {
  return recovered(g.embed(quick("default")).embedding);
}

// How often an edge's ends are closer than one of them and any other vertex.
double link_auc(const planted& g, const embedding& z) {
  double wins = 0;
  for (std::size_t e = 0; e < g.targets.size(); ++e) {
    const auto score = [&](std::size_t other) {
      return ops::dot(z.row(g.sources[e]), z.row(other), z.dimensions());
    };
    wins += score(g.targets[e]) > score(e % g.n) ? 1 : 0;
  }
  return wins / static_cast<double>(g.targets.size());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(three_views)

BOOST_AUTO_TEST_CASE(attributes_that_are_noise_leave_the_graph_to_decide) {
  for (const planted& g :
       {planted({.vertices = 900, .columns = 2, .signal = 0}),
        planted({.vertices = 900, .columns = 600, .signal = 0, .words = true})}) {
    const outcome result = g.embed(quick("default"));
    BOOST_TEST(result.model.summary().structure_share > 0.9);
    BOOST_TEST(recovered(result.embedding) > 0.95);
  }
}

BOOST_AUTO_TEST_CASE(edges_that_are_noise_leave_the_attributes_to_decide) {
  const amil_model_summary views = random_edges().embed(quick("default")).model.summary();
  BOOST_TEST(views.attribute_share > 0.75);
  BOOST_TEST(views.attribute_share + views.neighbourhood_share + views.structure_share == 1,
             boost::test_tools::tolerance(1e-6));
}

BOOST_AUTO_TEST_CASE(a_lone_column_beats_random_edges_and_a_lone_edge) {
  planted random({.columns = 1, .homophily = 0});
  planted lone({.vertices = 90, .columns = 1, .degree = 0});
  lone.link(0, 1);
  for (const planted& g : {random, lone}) {
    BOOST_TEST(g.embed(quick("default")).model.summary().structure_share < 0.25);
  }
}

BOOST_AUTO_TEST_CASE(a_column_that_nothing_supports_is_kept_for_a_classifier) {
  planted g({.vertices = 900, .columns = 1, .signal = 0});
  const embedding z = g.embed({{"epochs", 4}}).embedding;
  double best = 0;
  for (std::size_t j = 0; j < z.dimensions(); ++j) {
    double agreeing = 0;
    for (std::size_t v = 0; v < g.n; ++v) agreeing += z.row(v)[j] * g.value(v, 0) > 0 ? 1 : -1;
    best = std::max(best, std::abs(agreeing) / static_cast<double>(g.n));
  }
  BOOST_TEST(best > 0.5);
}

BOOST_AUTO_TEST_CASE(dimensions_that_repetitive_attributes_leave_over_go_to_the_structure) {
  planted g({.vertices = 2000, .columns = 90, .degree = 5, .homophily = 0.55, .signal = 0});
  for (std::size_t at = 0; at < g.values.size(); ++at) g.values[at] = g.value(at / 90, at % 3);
  const embedding z = g.embed({{"epochs", 0}}).embedding;
  const ops::const_view rows{z.data(), z.rows(), z.dimensions()};
  for (std::size_t j = 0; j < z.dimensions(); ++j) {
    const ops::const_view column = rows.column_range(j, 1);
    BOOST_TEST(ops::inner_product(column, column) > 1, "dimension " << j << " is unused");
  }
}

BOOST_AUTO_TEST_CASE(a_trust_of_zero_ignores_the_edges) {
  const options given = quick("default").set("trust", 0);
  const planted g({});
  planted rewired = g;
  std::ranges::reverse(rewired.targets);
  BOOST_TEST(mean_cosine(g.embed(given).embedding, rewired.embed(given).embedding) > 0.99);
}

BOOST_AUTO_TEST_CASE(sentinels_skew_and_offsets_do_no_harm) {
  const std::map<std::string, std::function<float(float, std::size_t)>> spoilers{
      {"sentinels", [](float value, std::size_t at) { return at % 197 == 0 ? 999999 : value; }},
      {"skew", [](float value, std::size_t) { return std::exp(2 * value); }},
      {"offset", [](float value, std::size_t) { return 1.7e9F + 1000 * value; }}};
  for (const auto& [name, spoil] : spoilers) {
    planted g = random_edges();
    for (std::size_t at = 0; at < g.values.size(); ++at) g.values[at] = spoil(g.values[at], at);
    BOOST_TEST(recovered_by_default(g) > 0.95, name);
  }
}

BOOST_AUTO_TEST_CASE(a_huge_weight_and_stray_pairs_do_no_harm) {
  planted g({.vertices = 900, .columns = 0});
  for (; g.n < 1500; g.n += 2) g.link(g.n, g.n + 1);
  g.weights.assign(g.targets.size(), 1);
  g.weights[0] = 1e9;
  const embedding all = g.embed(quick("default")).embedding;
  embedding linked(900, all.dimensions());
  std::copy_n(all.data(), linked.size(), linked.data());
  BOOST_TEST(recovered(linked) > 0.95);
}

BOOST_AUTO_TEST_CASE(a_complete_graph_shows_its_groups_in_its_weights) {
  planted g({.vertices = 90, .columns = 0, .degree = 0});
  for (std::size_t u = 0; u < g.n; ++u) {
    for (std::size_t v = 0; v < u; ++v) {
      g.link(u, v);
      g.weights.push_back((u % 3 == v % 3 ? 0.9F : 0.8F) + 0.004F * static_cast<float>(u * v % 11));
    }
  }
  const embedding z = g.embed().embedding;
  BOOST_TEST(recovered(z) == 1);
  BOOST_TEST(ops::dot(z.row(0), z.row(1), 64) < ops::dot(z.row(0), z.row(3), 64) / 2);
}

BOOST_AUTO_TEST_CASE(training_brings_linked_vertices_closer_than_the_start_has_them) {
  const planted g({.vertices = 5000, .degree = 6, .homophily = 0.7, .signal = 0.4});
  const options given{{"dimensions", 16}, {"width", 16}};
  const embedding trained = g.embed(given).embedding;
  const embedding start = g.embed(options(given).set("epochs", 0)).embedding;
  BOOST_TEST(link_auc(g, trained) > link_auc(g, start) + 0.005);
}

// Past 65,536 vertices, rows are stored at half width and every statistic comes from a sample.
BOOST_AUTO_TEST_CASE(a_large_graph_is_embedded_well_and_alike_on_any_threads) {
  const planted g({.vertices = 70000, .columns = 6, .degree = 6, .signal = 0.5});
  const outcome alone = g.embed(quick("default").set("threads", 1));
  BOOST_TEST(recovered(alone.embedding) > 0.95);
  BOOST_TEST((values_of(g.embed(quick("default").set("threads", 3))) == values_of(alone)));
  BOOST_TEST((values_of(g.apply(model::from_bytes(alone.model.to_bytes()))) == values_of(alone)));
}

// Past 262,144 vertices the views are narrow, and a sparse table's components are refined on a
// second sample. Most of these 60,000 words are too rare for the first.
BOOST_AUTO_TEST_CASE(a_very_large_graph_is_embedded_well_by_its_words_or_by_its_edges) {
  planted g({.vertices = 270000, .columns = 0, .degree = 16, .homophily = 0.5});
  BOOST_TEST(recovered(g.embed(quick("default")).embedding) > 0.95);

  sparse_copy words(g);
  words.given.columns = 60000;
  std::mt19937 engine(5);
  for (std::size_t v = 0; v < g.n; ++v) {
    // Half of the vertices also have one of their community's few common words.
    if (engine() % 2 == 0) words.indices.push_back(engine() % 2 * 3 + v % 3);
    for (int word = 0; word < 2; ++word) words.indices.push_back(engine() % 20000 * 3 + v % 3);
    words.offsets.push_back(words.indices.size());
  }
  words.values.assign(words.indices.size(), 1);
  const outcome alone =
      embed(simple_graph(g.arcs()), words.attributes(), quick("default").set("trust", 0));
  BOOST_TEST(recovered(alone.embedding) > 0.9);
}

BOOST_AUTO_TEST_CASE(one_repeated_row_is_an_error_unless_the_vertices_are_twins) {
  const planted g({.columns = 0});
  const ops::matrix zeros = ops::matrix::zeros(g.n, 8);
  BOOST_CHECK_THROW(training::check_not_collapsed(input::checked_graph(g.arcs()), zeros), failure);
  planted star({.columns = 0, .degree = 0});
  for (std::size_t v = 1; v < star.n; ++v) star.link(0, v);
  BOOST_CHECK_NO_THROW(training::check_not_collapsed(input::checked_graph(star.arcs()), zeros));
}

BOOST_AUTO_TEST_CASE(without_the_game_the_generator_rate_changes_nothing) {
  const planted g({});
  options given = quick("default").set("adversarial_weight", 0);
  const auto expected = values_of(g.embed(given));
  BOOST_TEST((values_of(g.embed(given.set("generator_rate", 0.5))) == expected));
}

BOOST_AUTO_TEST_SUITE_END()
