#include <fstream>
#include <limits>
#include <sstream>

#include "test/plugin/planted.hpp"

using namespace amil;
using namespace amil::test;

BOOST_AUTO_TEST_SUITE(bad_input)

BOOST_AUTO_TEST_CASE(an_unknown_version_has_no_table) {
  BOOST_TEST(amil_plugin_api(0) == nullptr);
  BOOST_TEST(amil_plugin_api(AMIL_API_VERSION + 1) == nullptr);
}

BOOST_AUTO_TEST_CASE(impossible_options_are_named) {
  const planted g({});
  for (const setting& wrong : std::vector<setting>{{"dimensions", 0},
                                                   {"dimensions", 1.5},
                                                   {"epochs", -1},
                                                   {"seed", "18446744073709551616"},
                                                   {"learning_rate", "nan"},
                                                   {"trust", 2},
                                                   {"preset", "best"},
                                                   {"width", ""},
                                                   {"attribute_discriminator", "maybe"},
                                                   {"dimension", 8}}) {
    check_refused(AMIL_INVALID_OPTION, "'" + wrong.name + "'", [&] { g.embed({wrong}); });
  }
  check_refused(AMIL_INVALID_OPTION, "'anchor_weight'",
                [&] { g.embed(quick("paper").set("anchor_weight", 1)); });
}

BOOST_AUTO_TEST_CASE(every_default_is_in_range_and_in_its_standard_spelling) {
  for (const amil_option_info& info : option_table()) {
    for (const std::string value : {info.default_value, info.paper_value}) {
      const auto handle = checked({{info.name, value}}, library::linked());
      BOOST_TEST(library::linked()->options_get(handle.get(), info.name) == value);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_manual_lists_every_option_as_the_table_has_it) {
  std::ostringstream manual;
  manual << std::ifstream(AMIL_SOURCE_DIR "/docs/options.md").rdbuf();
  for (const amil_option_info& info : option_table()) {
    const std::string row = std::string("| `") + info.name + "` | " + info.default_value + " | " +
                            info.paper_value + " |";
    BOOST_TEST(manual.str().find(row) != std::string::npos, "docs/options.md lacks " << row);
  }
}

BOOST_AUTO_TEST_CASE(an_attribute_that_is_not_finite_is_named_with_its_vertex) {
  for (const bool words : {false, true}) {
    planted g({.words = words});
    g.value(123, 17) = std::numeric_limits<float>::quiet_NaN();
    check_refused(AMIL_INVALID_INPUT, "Attribute 17 of vertex 123 is NaN", [&] { g.embed(); });
    g.value(123, 17) = -std::numeric_limits<float>::infinity();
    check_refused(AMIL_INVALID_INPUT, "Attribute 17 of vertex 123 is infinite",
                  [&] { embed(simple_graph(g.arcs()), sparse_copy(g).attributes()); });
  }
}

BOOST_AUTO_TEST_CASE(malformed_arcs_are_errors) {
  const auto refused = [](std::string_view cause, std::vector<std::uint64_t> offsets,
                          std::vector<std::uint32_t> targets, std::vector<float> weights = {}) {
    auto arcs = sized<amil_arcs>();
    arcs.vertices = offsets.size() - 1;
    arcs.count = 3;
    arcs.offsets = offsets.data();
    arcs.targets = targets.data();
    arcs.weights = weights.data();
    check_refused(AMIL_INVALID_INPUT, cause, [&] { const simple_graph graph(arcs); });
  };
  refused("run from 1 to 3", {1, 2, 3, 3}, {1, 2, 0});
  refused("run from 0 to 9", {0, 2, 3, 9}, {1, 2, 0});
  refused("fall from 99 to 2 at vertex 1", {0, 99, 2, 3}, {1, 2, 0});
  refused("Arc 1 names vertex 3", {0, 1, 2, 3}, {1, 3, 0});
  refused("need `targets`", {0, 1, 2, 3}, {});
  refused("from vertex 1 to vertex 2 has weight -1", {0, 1, 2, 3}, {1, 2, 0}, {1, -1, 1});
  refused("has weight nan", {0, 1, 2, 3}, {1, 2, 0}, {1, 1, NAN});

  auto huge = sized<amil_arcs>();
  huge.vertices = 1'000'000'000'000;
  check_refused(AMIL_INVALID_INPUT, "limit is 2147483647", [&] { const simple_graph graph(huge); });
  check_refused(AMIL_INVALID_INPUT, "`size` of `arcs`",
                [] { const simple_graph graph(amil_arcs{}); });
}

BOOST_AUTO_TEST_CASE(malformed_attributes_are_errors) {
  const planted g({.words = true});
  const simple_graph graph(g.arcs());
  const auto refused = [&](std::string_view cause, const std::function<void(sparse_copy&)>& spoil) {
    sparse_copy sparse(g);
    spoil(sparse);
    check_refused(AMIL_INVALID_INPUT, cause, [&] { embed(graph, sparse.attributes()); });
  };
  refused("have 299 rows, but the graph has 300", [](sparse_copy& x) { --x.given.rows; });
  refused("offsets of the attributes fall", [](sparse_copy& x) { x.offsets[5] = 1'000'000; });
  refused("has attribute 24, but there are 24 columns", [](sparse_copy& x) { x.indices[9] = 24; });
  refused("the limit is", [](sparse_copy& x) { x.given.columns = 1'000'000'000'000; });

  amil_attributes failing = g.attributes();
  failing.values = nullptr;
  check_refused(AMIL_INVALID_INPUT, "`values` or `read_rows`", [&] { embed(graph, &failing); });
  failing.read_rows = [](void*, std::uint64_t, std::uint64_t, float*) { return 1; };
  check_refused(AMIL_CALLBACK_FAILED, "Reading the attributes", [&] { embed(graph, &failing); });
}

BOOST_AUTO_TEST_CASE(null_pointers_and_a_short_output_are_errors) {
  const amil_api& api = *amil_plugin_api(AMIL_API_VERSION);
  BOOST_TEST(api.embed(nullptr, nullptr, nullptr) == AMIL_INVALID_INPUT);
  BOOST_TEST(api.graph_summary(nullptr, nullptr, nullptr) == AMIL_INVALID_INPUT);
  BOOST_TEST(api.model_load(nullptr, 9, nullptr, nullptr) == AMIL_INVALID_INPUT);

  const simple_graph graph(planted({}).arcs());
  std::vector<float> output(300 * 64 - 1);
  auto task = sized<amil_task>();
  task.graph = graph.get();
  task.embedding = output.data();
  task.embedding_floats = output.size();
  check_refused(AMIL_INVALID_INPUT, "needs 300 × 64 floats",
                [&] { graph.library().call(&amil_api::embed, &task, nullptr); });
  check_refused(AMIL_INVALID_INPUT, "needs a model",
                [&] { graph.library().call(&amil_api::apply, &task); });
}

BOOST_AUTO_TEST_SUITE_END()
