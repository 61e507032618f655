#include <amil/amil_answers.hpp>

#include <optional>

#include "test/boost_graph/sample.hpp"

namespace amil::test {

// Vertex v is in community v % 3, and its embedding points along that axis.
struct answered_sample {
  answered_sample() {
    for (std::size_t v = 0; v < data.size(); ++v) {
      rows[v] = {0, 0, 0, 0.001F * static_cast<float>(v * v) / 60};
      rows[v][v % 3] = 1;
    }
  }
  auto maps() { return props(map_of(data.attributes), map_of(rows)); }

  sample data;
  plain_graph graph = data.graph();
  float_rows rows = float_rows(data.size());
};

BOOST_FIXTURE_TEST_SUITE(answers_in_maps, answered_sample)

BOOST_AUTO_TEST_CASE(predict_fills_the_gaps_of_a_map_of_text) {
  const std::vector<std::string> topics{"art", "law", "war"};
  std::vector<std::string> given(60, "?!");
  for (std::size_t v = 0; v < 15; ++v) given[v] = topics[v % 3];
  std::vector<double> chances(60);
  const label_result result =
      amil_predict(graph, maps(), labels(map_of(given)).unknown("?!").confidence(map_of(chances)));
  for (std::size_t v = 0; v < 60; ++v) {
    BOOST_TEST(given[v] == topics[v % 3]);
    BOOST_TEST((v < 15 ? chances[v] == 1 : chances[v] > 0.5 && chances[v] < 1));
  }
  BOOST_TEST(result.labels.known == 15U);
}

BOOST_AUTO_TEST_CASE(types_bound_both_prediction_and_search) {
  enum class topic { art, law, war, untouched };
  std::vector<std::string> types(30, "paper");
  types.resize(60, "author");
  const auto typed = maps().types(map_of(types));
  std::vector<std::optional<topic>> known(60);
  for (std::size_t v = 0; v < 9; ++v) known[v] = static_cast<topic>(v % 3);
  std::vector<topic> predicted(60, topic::untouched);
  amil_predict(graph, typed, labels(map_of(known), map_of(predicted)));
  for (std::size_t v = 0; v < 60; ++v) {
    BOOST_TEST(static_cast<std::size_t>(predicted[v]) == (v < 30 ? v % 3 : 3));
  }

  std::vector<std::vector<std::size_t>> nearest(60);
  amil_similar(graph, typed, map_of(nearest), {40});
  BOOST_TEST((nearest[30].size() == 29 && nearest[30][0] == 33));
  amil_similar(graph, typed, map_of(nearest), {1, {}, "all"});
  BOOST_TEST(nearest[30] == std::vector<std::size_t>{27});
  std::vector<std::vector<std::pair<std::size_t, float>>> scored(60);
  amil_similar(graph, typed, map_of(scored), {1, {{0}}, "author"});
  BOOST_TEST((scored[0].at(0).first == 30 && scored[0][0].second > 0.99F && scored[1].empty()));
}

BOOST_AUTO_TEST_CASE(cluster_writes_a_number_for_each_vertex) {
  std::vector<int> numbers(60, -1);
  const auto found = amil_cluster(graph, maps(), map_of(numbers));
  BOOST_TEST_REQUIRE(found.size() == 3U);
  for (std::size_t v = 0; v < 60; ++v) BOOST_TEST(found.at(numbers[v]).typical[0] % 3 == v % 3);
}

BOOST_AUTO_TEST_CASE(a_graph_that_was_not_embedded_is_refused) {
  std::vector<int> numbers(60, -1);
  rows.assign(60, {});
  check_fails([&] { amil_cluster(graph, maps(), map_of(numbers)); }, AMIL_INVALID_INPUT,
              {"amil_embed first"});
  BOOST_TEST(numbers == std::vector<int>(60, -1));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
