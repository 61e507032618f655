#include "adapters/report/scores/list_recall.hpp"

#include <amil/library.hpp>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <random>
#include <set>
#include <stdexcept>

namespace amil::report {
namespace {

struct listed_arcs {
  std::uint32_t vertices;
  std::vector<std::uint32_t> sources{};
  std::vector<std::uint32_t> targets{};
  std::vector<float> weights{};

  void add(std::uint32_t from, std::uint32_t to, float weight = 1) {
    sources.push_back(from);
    targets.push_back(to);
    weights.push_back(weight);
  }

  link_split split(double share, std::uint64_t seed = 0,
                   const amil_names_summary& names = {}) const {
    auto arcs = sized<amil_arcs>();
    arcs.vertices = vertices;
    arcs.count = sources.size();
    arcs.sources = sources.data();
    arcs.targets = targets.data();
    arcs.weights = weights.data();
    return split_links(arcs, share, seed, names);
  }
};

std::set<vertex_pair> pairs_joined_by(const std::uint32_t* sources, const std::uint32_t* targets,
                                      std::size_t count) {
  std::set<vertex_pair> pairs;
  for (std::size_t i = 0; i < count; ++i) {
    if (sources[i] != targets[i]) pairs.insert(std::minmax(sources[i], targets[i]));
  }
  return pairs;
}

listed_arcs complete_but_for(std::uint32_t vertices, vertex_pair gap) {
  listed_arcs graph{vertices};
  for (std::uint32_t a = 0; a < vertices; ++a) {
    for (std::uint32_t b = a + 1; b < vertices; ++b) {
      graph.add(b, a, gap == vertex_pair(a, b) ? 0 : 1);
    }
  }
  return graph;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(links)

BOOST_AUTO_TEST_CASE(held_out_edges_reach_training_in_neither_direction) {
  std::mt19937 random(3);
  listed_arcs graph{40};  // So small that repeats, reverse arcs and loops abound.
  for (int i = 0; i < 900; ++i) graph.add(random() % 40, random() % 40);
  const auto linked = pairs_joined_by(graph.sources.data(), graph.targets.data(), 900);
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const link_split split = graph.split(0.25, seed);
    const amil_arcs training = split.training_arcs();
    auto seen = pairs_joined_by(training.sources, training.targets, training.count);
    BOOST_TEST(std::abs(split.held_out.size() - 0.25 * linked.size()) <= 0.5);
    for (const vertex_pair& pair : split.held_out) BOOST_TEST(seen.insert(pair).second);
    BOOST_TEST((seen == linked));
    BOOST_TEST(split.unlinked.size() == split.held_out.size());
    for (const vertex_pair& pair : split.unlinked) {
      BOOST_TEST((pair.first < pair.second && pair.second < 40 && !linked.contains(pair)));
    }
  }
}

BOOST_AUTO_TEST_CASE(kept_arcs_keep_their_weights_up_to_the_largest_vertex_number) {
  listed_arcs star{AMIL_MAX_VERTICES};
  const std::uint32_t hub = AMIL_MAX_VERTICES - 1;
  for (std::uint32_t step = 1; step <= 20; ++step) star.add(hub, hub - step, step);
  const link_split split = star.split(0.5);
  BOOST_TEST(split.sources.size() == 10U);
  for (std::size_t i = 0; i < 10; ++i) {
    BOOST_TEST(split.weights[i] == hub - split.targets[i]);
    BOOST_TEST((split.held_out[i].second == hub && split.held_out[i].first >= hub - 20));
  }
}

BOOST_AUTO_TEST_CASE(the_one_pair_of_weight_zero_is_the_only_unlinked_one) {
  for (const vertex_pair& gap : {vertex_pair{0, 1}, {3, 17}, {28, 29}}) {
    const link_split split = complete_but_for(30, gap).split(0.1);
    BOOST_TEST(std::ranges::count(split.unlinked, gap) == 43);
  }
}

BOOST_AUTO_TEST_CASE(a_split_with_nothing_to_predict_is_refused) {
  BOOST_CHECK_THROW(complete_but_for(9, {}).split(0.1), std::invalid_argument);
  BOOST_CHECK_THROW(complete_but_for(3, {0, 1}).split(0.1), std::invalid_argument);
  BOOST_CHECK_THROW(complete_but_for(3, {0, 1}).split(0.9), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(pairs_are_ranked_by_inner_product) {
  const std::vector<float> values{1, 2, 3, -1};
  link_split split;
  split.held_out = {{1, 2}, {0, 1}};  // 6 and 2
  split.unlinked = {{0, 2}, {0, 3}};  // 3 and −1
  BOOST_TEST(score_links({values.data(), 4, 1}, split).auc == 0.75);
}

BOOST_AUTO_TEST_CASE(a_list_leaves_out_present_neighbours_and_other_types) {
  const std::vector<float> values{1, 5, 4, 3, 2};
  link_split split;
  split.vertices = 5;
  split.kept = {{0, 2}, {1, 4}};
  split.held_out = {{0, 3}};
  const auto recall_at = [&](std::size_t top) {
    return recall_of_lists({values.data(), 5, 1}, split, top, 0);
  };
  // Vertex 0's list is 1, 3, 4, and by degree 1, 4, 3. Vertex 3's is 1, 2, 4, 0, and 0, 1, 2, 4.
  BOOST_TEST(recall_at(1).embedding == 0);
  BOOST_TEST(recall_at(2).embedding == 0.5);
  BOOST_TEST(recall_at(2).popularity == 0.5);
  BOOST_TEST(recall_at(20).embedding == 1);

  const std::vector<std::uint32_t> sides{0, 0, 1, 1, 1};
  split.names.type_count = 2;
  split.names.types = sides.data();
  split.names.two_sided = 1;
  BOOST_TEST(recall_at(1).embedding == 1);
  BOOST_TEST(recall_at(1).popularity == 0);
}

BOOST_AUTO_TEST_CASE(unlinked_pairs_of_a_two_sided_graph_join_both_sides) {
  listed_arcs graph{60};
  std::vector<std::uint32_t> sides(60);
  std::fill_n(sides.begin() + 30, 30, 1);
  for (std::uint32_t i = 0; i < 200; ++i) graph.add(i % 30, 30 + i % 29);
  amil_names_summary names{};
  names.type_count = 2;
  names.types = sides.data();
  for (const auto& [u, v] : graph.split(0.5, 0, names).unlinked) BOOST_TEST((u < 30 && v >= 30));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::report
