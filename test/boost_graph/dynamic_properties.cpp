// Properties by name, as read_graphml and write_graphml use them.
#include "test/boost_graph/sample.hpp"

#include <boost/graph/graphml.hpp>

#include <iterator>
#include <limits>
#include <numeric>
#include <sstream>

namespace amil::test {
namespace {

struct named_fixture {
  // The sample's columns are the properties c0 to c5, of three different types.
  named_fixture() {
    for (const auto& row : data.attributes) {
      ints.push_back(static_cast<int>(row[0]));
      doubles.push_back(row[1]);
      for (std::size_t column = 2; column < 6; ++column) floats[column - 2].push_back(row[column]);
    }
    properties.property("c0", map_of(ints)).property("c1", map_of(doubles));
    for (std::size_t column = 2; column < 6; ++column) {
      properties.property("c" + std::to_string(column), map_of(floats[column - 2]));
    }
    properties.property("name", map_of(texts));
    properties.property("length", get(boost::edge_weight, graph));
  }

  float_rows parsed(const boost::dynamic_properties& from) const {
    float_rows rows;
    for (std::size_t row = 0; row < data.size(); ++row) {
      std::istringstream text(from.lower_bound("embedding")->second->get_string(row));
      rows.emplace_back(std::istream_iterator<float>(text), std::istream_iterator<float>());
    }
    return rows;
  }

  sample data;
  plain_graph graph = data.graph();
  std::vector<int> ints;
  std::vector<double> doubles;
  float_rows floats = float_rows(4);
  std::vector<std::string> texts = std::vector<std::string>(data.size(), "same");
  boost::dynamic_properties properties;
  const std::vector<std::string> columns{"c0", "c1", "c2", "c3", "c4", "c5"};
};

BOOST_FIXTURE_TEST_SUITE(dynamic_properties, named_fixture)

BOOST_AUTO_TEST_CASE(properties_are_chosen_as_the_command_chooses_columns) {
  std::vector<int> ids(data.size());
  std::iota(ids.begin(), ids.end(), 7);
  for (std::size_t row = 0; row < data.size(); ++row) texts[row] = "person" + std::to_string(row);
  properties.property("node_id", map_of(ids)).property("class", map_of(ints));
  const result done = amil_embed(graph, properties, quick());
  BOOST_CHECK(done.attributes == columns);
  BOOST_TEST(done.columns.at(6).reason == "its name says that it is a label");
  BOOST_TEST(done.columns.at(8).reason == "it merely names each row");
  BOOST_CHECK(parsed(properties) == data.expected());
}

BOOST_AUTO_TEST_CASE(the_options_may_name_attributes_and_weights) {
  options given = quick();
  given.attributes = {"c2", "c0"};
  given.weights = "length";
  BOOST_CHECK(amil_embed(graph, properties, given).attributes == given.attributes);
  for (auto& row : data.attributes) row = {row[0], row[2]};
  BOOST_CHECK(parsed(properties) == data.expected(sample::form::dense, true));
}

BOOST_AUTO_TEST_CASE(reading_embedding_and_writing_graphml_chain) {
  std::stringstream input;
  write_graphml(input, graph, properties, true);
  const float_rows expected = data.expected();
  std::ranges::fill(ints, 0);
  graph.clear();

  read_graphml(input, graph, properties);
  amil_embed(graph, properties, quick());
  std::stringstream output;
  write_graphml(output, graph, properties, true);

  plain_graph reread;
  boost::dynamic_properties only_embedding(boost::ignore_other_properties);
  only_embedding.property("embedding", map_of(texts));
  read_graphml(output, reread, only_embedding);
  BOOST_CHECK(parsed(only_embedding) == expected);
}

BOOST_AUTO_TEST_CASE(without_numeric_properties_the_callers_own_map_gets_the_structure) {
  boost::dynamic_properties bare;
  bare.property("embedding", map_of(texts));
  const result done = amil_embed(graph, bare, quick());
  BOOST_TEST(done.attributes.empty());
  BOOST_TEST(std::distance(bare.begin(), bare.end()) == 1);
  BOOST_CHECK(parsed(bare) == data.expected(sample::form::none));
}

BOOST_AUTO_TEST_CASE(a_model_and_its_checkpoints_find_their_columns_by_name) {
  const std::string odd_name = "say \"a\\b\", é";
  properties.property(odd_name, map_of(floats[3]));
  options given = quick();
  given.attributes = {"c4", odd_name, "c1"};
  std::vector<model> models;
  given.on_checkpoint = [&](const model& checkpoint) { models.push_back(checkpoint); };
  models.push_back(model::from_bytes(amil_embed(graph, properties, given).model.to_bytes()));
  const float_rows trained = parsed(properties);

  BOOST_TEST(models.size() == 2U);
  for (const model& each : models) {
    put("embedding", properties, std::size_t{0}, std::string());
    BOOST_CHECK(amil_apply(graph, properties, each).attributes == given.attributes);
    BOOST_CHECK(parsed(properties) == trained);
  }

  boost::dynamic_properties fewer;
  fewer.property("c4", map_of(floats[2]));
  check_fails([&] { amil_apply(graph, fewer, models[0]); }, AMIL_INVALID_INPUT, {odd_name});
  options others;
  others.attributes = {"c0", "c1", "c2"};
  check_fails([&] { amil_apply(graph, properties, models[0], others); }, AMIL_INVALID_OPTION,
              {"c0", "c4"});
}

BOOST_AUTO_TEST_CASE(a_model_without_names_needs_its_columns_listed) {
  float_rows rows(data.size());
  const model trained =
      amil_embed(graph, props(map_of(data.attributes), map_of(rows)), quick()).model;
  check_fails([&] { amil_apply(graph, properties, trained); }, AMIL_INVALID_OPTION,
              {"options.attributes"});
  options given;
  given.attributes = columns;
  amil_apply(graph, properties, trained, given);
  BOOST_CHECK(parsed(properties) == rows);
}

BOOST_AUTO_TEST_CASE(a_failure_names_the_property_and_adds_no_embedding) {
  options given = quick();
  const auto run = [&] { amil_embed(graph, properties, given); };
  doubles[8] = std::numeric_limits<double>::infinity();
  check_fails(run, AMIL_INVALID_INPUT, {"At vertex 8: column 'c1' holds 'inf'"});
  given.attributes = {"nom"};
  check_fails(run, AMIL_INVALID_INPUT, {"no vertex property 'nom'", "c5"});
  given.attributes = {"c0"};
  given.weights = "c0";
  check_fails(run, AMIL_INVALID_INPUT, {"numeric edge property 'c0'", "length"});
  BOOST_TEST(properties.lower_bound("embedding")->first != "embedding");

  properties.property("embedding", map_of(ints));
  check_fails(run, AMIL_INVALID_INPUT, {"'embedding' must hold a std::string"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
