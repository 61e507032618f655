// The result of a call, and what can be done with its model.
#include "test/boost_graph/sample.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

namespace amil::test {
namespace {

struct models_fixture {
  auto maps() { return props(map_of(data.attributes), map_of(rows)); }

  sample data;
  plain_graph graph = data.graph();
  float_rows rows = float_rows(data.size());
};

BOOST_FIXTURE_TEST_SUITE(models, models_fixture)

BOOST_AUTO_TEST_CASE(a_callback_sees_each_epoch_and_can_stop_training) {
  options given = quick().set("epochs", 9);
  std::vector<epoch> seen;
  given.on_epoch = [&](const epoch& done) {
    seen.push_back(done);
    return done.number < 3;
  };
  const result done = amil_embed(graph, maps(), given);
  BOOST_TEST_REQUIRE(seen.size() == 3U);
  BOOST_TEST_REQUIRE(done.history.size() == 3U);
  BOOST_TEST(!seen[2].losses.empty());
  BOOST_CHECK(done.history[2].losses == seen[2].losses);
  BOOST_TEST(done.model.summary().epochs == 3U);
  BOOST_TEST(rows[0].size() == sample_dimensions);
  BOOST_TEST(done.timings.total >= done.timings.copy_in + done.timings.train);
}

BOOST_AUTO_TEST_CASE(a_saved_model_gives_its_training_output_again) {
  const auto file = std::filesystem::temp_directory_path() / ("amil-" + std::to_string(getpid()));
  for (const char* preset : {"default", "paper"}) {
    amil_embed(graph, maps(), quick().set("preset", preset)).model.save(file);
    const float_rows trained = std::exchange(rows, float_rows(data.size()));
    BOOST_TEST(amil_apply(graph, maps(), model::load(file)).history.empty());
    BOOST_CHECK(rows == trained);
  }
  std::filesystem::resize_file(file, 100);
  check_fails([&] { model::load(file); }, AMIL_INVALID_MODEL, {file.string()});
  std::filesystem::remove(file);
}

BOOST_AUTO_TEST_CASE(a_new_vertex_lands_nearest_to_its_own_community) {
  const model trained = amil_embed(graph, maps(), quick()).model;
  data.attributes.push_back({0, 6, 0, 1, 1, 1});
  rows.emplace_back();
  const std::size_t added = add_vertex(graph);
  for (const std::size_t neighbour : {1, 4, 7}) add_edge(added, neighbour, graph);
  amil_apply(graph, maps(), trained);

  const auto by_similarity = [&](const auto& row) {
    return std::inner_product(row.begin(), row.end(), rows[added].begin(), 0.0F);
  };
  const auto nearest = std::ranges::max_element(rows.begin(), rows.end() - 1, {}, by_similarity);
  BOOST_TEST((nearest - rows.begin()) % 3 == 1);
}

BOOST_AUTO_TEST_CASE(a_wrong_column_count_gives_both_counts) {
  const model trained = amil_embed(graph, maps(), quick()).model;
  for (auto& row : data.attributes) row.resize(5);
  check_fails([&] { amil_apply(graph, maps(), trained); }, AMIL_INVALID_INPUT, {"5", "6"});
}

BOOST_AUTO_TEST_CASE(sparse_attributes_need_not_use_the_models_last_columns) {
  std::vector<std::vector<std::pair<int, float>>> pairs;
  for (std::size_t row = 0; row < data.size(); ++row) pairs.push_back({{row % 3, 1.0F}});
  const auto sparse = props(map_of(pairs), map_of(rows));
  const model trained = amil_embed(graph, sparse.columns(20), quick()).model;
  BOOST_TEST(trained.summary().columns == 20U);
  const float_rows before = std::exchange(rows, float_rows(data.size()));

  const auto again = props(map_of(pairs), map_of(rows));
  amil_apply(graph, again, trained);
  BOOST_CHECK(rows == before);
  pairs[0].emplace_back(19, 1.0F);
  BOOST_CHECK_NO_THROW(amil_apply(graph, again, trained));
  pairs[0].emplace_back(26, 1.0F);
  check_fails([&] { amil_apply(graph, again, trained); }, AMIL_INVALID_INPUT, {"27", "20"});
}

BOOST_AUTO_TEST_CASE(a_warm_start_trains_a_copy_further_with_the_models_options) {
  options more{{"epochs", 2}};
  more.start = amil_embed(graph, maps(), quick()).model;
  const float_rows first = rows;
  const result done = amil_embed(graph, maps(), more);
  BOOST_TEST(done.history.at(0).number == 2U);
  BOOST_TEST(done.model.summary().epochs == 3U);
  BOOST_TEST(rows[0].size() == sample_dimensions);
  BOOST_CHECK(rows != first);

  amil_apply(graph, maps(), *more.start);
  BOOST_CHECK(rows == first);
}

BOOST_AUTO_TEST_CASE(each_type_of_vertex_has_columns_of_its_own) {
  std::vector<std::string> types;
  std::vector<int> numbers;
  for (std::size_t row = 0; row < data.size(); ++row) {
    types.emplace_back(row % 2 == 0 ? "user" : "film");
    numbers.push_back(row % 3 + 10 * (row % 2));
  }
  const auto table = amil::columns()
                         .of_type("user")
                         .number("x", map_of(numbers))
                         .of_type("film")
                         .category("x", map_of(numbers));
  const auto by_type = props(table, map_of(rows));
  const result done = amil_embed(graph, by_type.types(map_of(types)), quick());
  BOOST_TEST(done.columns.at(0).type == "user");
  BOOST_TEST(done.columns.at(0).first == 3U);
  BOOST_TEST(done.columns.at(1).width == 3U);  // 10, 11 and 12: no user's value is read.
  check_fails([&] { amil_embed(graph, by_type, quick()); }, AMIL_INVALID_INPUT, {"props.types"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
