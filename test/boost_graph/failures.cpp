// Bad input throws an error that names its cause, and leaves the caller's properties as they were.
#include "test/boost_graph/sample.hpp"

#include <boost/graph/filtered_graph.hpp>

#include <array>
#include <limits>
#include <stdexcept>

namespace amil::test {
namespace {

struct failures_fixture {
  ~failures_fixture() { BOOST_CHECK(rows == float_rows(data.size(), {42.0F})); }

  auto maps() { return props(map_of(data.attributes), map_of(rows)); }
  void run(const options& given = quick()) { amil_embed(graph, maps(), given); }

  sample data;
  plain_graph graph = data.graph();
  float_rows rows = float_rows(data.size(), {42.0F});
};

BOOST_FIXTURE_TEST_SUITE(failures, failures_fixture)

BOOST_AUTO_TEST_CASE(a_ragged_row_is_named_with_both_lengths) {
  data.attributes[0].clear();
  data.attributes[17].pop_back();
  check_fails([&] { run(); }, AMIL_INVALID_INPUT, {"5 attributes at vertex 17", "6 at vertex 1."});
}

BOOST_AUTO_TEST_CASE(a_value_that_is_not_finite_is_named_by_vertex_and_column) {
  data.attributes[23][4] = std::numeric_limits<float>::quiet_NaN();
  check_fails([&] { run(); }, AMIL_INVALID_INPUT, {"Attribute 4 of vertex 23 is NaN"});
  data.attributes[23][4] = -std::numeric_limits<float>::infinity();
  check_fails([&] { run(); }, AMIL_INVALID_INPUT, {"Attribute 4 of vertex 23 is infinite"});
}

BOOST_AUTO_TEST_CASE(a_vertex_of_a_filtered_graph_is_named_by_its_descriptor) {
  data.attributes[3][0] = data.attributes[40][2] = std::numeric_limits<float>::quiet_NaN();
  const std::function<bool(std::size_t)> shown = [](auto v) { return v >= 10; };
  const auto filtered = make_filtered_graph(graph, boost::keep_all(), shown);
  check_fails([&] { amil_embed(filtered, maps(), quick()); }, AMIL_INVALID_INPUT, {"vertex 40 "});
}

BOOST_AUTO_TEST_CASE(a_bad_sparse_entry_is_named) {
  std::vector<std::vector<std::pair<long, double>>> pairs(data.size(), {{3, 1.0}});
  const auto sparse = props(map_of(pairs), map_of(rows));
  const auto run_sparse = [&] { amil_embed(graph, sparse, quick()); };
  pairs[9] = {{-1, 1.0}};
  check_fails(run_sparse, AMIL_INVALID_INPUT, {"column -1 at vertex 9"});
  pairs[9] = {{1L << 32, 1.0}};
  check_fails(run_sparse, AMIL_INVALID_INPUT, {"column 4294967296 at vertex 9"});
  pairs[9] = {{0, 1.0}, {5, 1e300}};
  check_fails(run_sparse, AMIL_INVALID_INPUT, {"Attribute 5 of vertex 9", "too large"});
  check_fails([&] { amil_embed(graph, sparse.columns(4), quick()); }, AMIL_INVALID_INPUT,
              {"6 columns", "states 4"});
}

BOOST_AUTO_TEST_CASE(a_bad_weight_is_named_by_its_ends) {
  const auto weights = get(boost::edge_weight, graph);
  const auto edge = add_edge(12, 5, graph).first;
  for (const float weight : {-2.5F, std::numeric_limits<float>::quiet_NaN()}) {
    weights[edge] = weight;
    check_fails([&] { amil_embed(graph, maps().weights(weights), quick()); }, AMIL_INVALID_INPUT,
                {"vertex 5 and vertex 12", weight < 0 ? "-2.5" : "nan"});
  }
}

BOOST_AUTO_TEST_CASE(an_impossible_option_is_named) {
  check_fails([&] { run({{"dimensions", 0}}); }, AMIL_INVALID_OPTION, {"dimensions"});
  check_fails([&] { run({{"epocs", 3}}); }, AMIL_INVALID_OPTION, {"epocs"});
  options named;
  named.weights = "length";
  check_fails([&] { run(named); }, AMIL_INVALID_OPTION, {"options.weights"});
}

BOOST_AUTO_TEST_CASE(an_array_of_another_length_than_the_option_is_refused) {
  std::vector<std::array<float, 7>> arrays(data.size());
  check_fails([&] { amil_embed(graph, props(map_of(arrays)), quick()); }, AMIL_INVALID_OPTION,
              {"hold 7 numbers", "'dimensions' is 4"});
}

BOOST_AUTO_TEST_CASE(a_callbacks_exception_reaches_the_caller) {
  options given = quick();
  given.on_epoch = [](const epoch&) -> bool { throw std::domain_error("from the callback"); };
  BOOST_CHECK_THROW(run(given), std::domain_error);
}

BOOST_AUTO_TEST_CASE(a_cancelled_call_writes_nothing) {
  options given = quick();
  given.cancelled = [] { return true; };
  check_fails([&] { run(given); }, AMIL_CANCELLED, {});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
