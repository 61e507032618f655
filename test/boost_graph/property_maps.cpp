// Every kind of map and of value gives the bits of the plain arrays.
#include "test/boost_graph/sample.hpp"

#include <boost/property_map/function_property_map.hpp>
#include <boost/property_map/vector_property_map.hpp>

#include <array>
#include <deque>
#include <list>
#include <map>
#include <span>
#include <tuple>

namespace amil::test {
namespace {

struct maps_fixture {
  // Embeds with the given attributes, into vectors.
  template <class Map>
  float_rows from(Map attributes) {
    float_rows rows(data.size());
    amil_embed(graph, props(attributes, map_of(rows)), quick());
    return rows;
  }

  template <class Function>
  float_rows from_function(Function function) {
    return from(boost::make_function_property_map<std::size_t>(function));
  }

  // Embeds into the given map, and compares what `read` finds for each vertex.
  template <class Map, class Read>
  void check_into(Map embedding, Read read, const options& given = quick()) {
    amil_embed(graph, props(map_of(data.attributes), embedding), given);
    const float_rows expected = data.expected();
    for (std::size_t row = 0; row < data.size(); ++row) {
      BOOST_CHECK(std::ranges::equal(read(row), expected[row]));
    }
  }

  std::vector<std::pair<int, double>> entries(std::size_t row) const {
    std::vector<std::pair<int, double>> found;
    for (int column = static_cast<int>(data.attributes[row].size()); column-- > 0;) {
      if (data.attributes[row][column] != 0) {
        found.emplace_back(column, data.attributes[row][column]);
      }
    }
    return found;
  }

  sample data;
  plain_graph graph = data.graph();
};

// Can be written only through put().
struct put_only_map {
  using key_type = std::size_t;
  using value_type = std::vector<double>;
  using reference = void;
  using category = boost::writable_property_map_tag;
  friend void put(put_only_map map, std::size_t key, const value_type& value) {
    (*map.stored)[key] = value;
  }

  std::map<std::size_t, value_type>* stored;
};

BOOST_FIXTURE_TEST_SUITE(property_maps, maps_fixture)

BOOST_AUTO_TEST_CASE(interior_properties_are_read_and_written) {
  using interior = boost::property<boost::vertex_potential_t, std::list<int>,
                                   boost::property<boost::vertex_rank_t, std::deque<double>>>;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, interior> tagged(data.size());
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    add_edge(data.sources[i], data.targets[i], tagged);
  }
  const auto in = get(boost::vertex_potential, tagged);
  const auto out = get(boost::vertex_rank, tagged);
  for (std::size_t row = 0; row < data.size(); ++row) {
    in[row].assign(data.attributes[row].begin(), data.attributes[row].end());
  }
  amil_embed(tagged, props(in, out), quick());
  const float_rows expected = data.expected();
  for (std::size_t row = 0; row < data.size(); ++row) {
    BOOST_CHECK(std::ranges::equal(out[row], expected[row]));
  }
}

BOOST_AUTO_TEST_CASE(a_function_may_return_a_copy_a_view_or_a_scratch_row) {
  const float_rows expected = data.expected();
  std::vector<float> scratch;
  BOOST_CHECK(from_function([&](std::size_t v) { return data.attributes[v]; }) == expected);
  BOOST_CHECK(from_function([&](std::size_t v) { return std::span(data.attributes[v]); }) ==
              expected);
  BOOST_CHECK(from_function([&](std::size_t v) -> auto& { return scratch = data.attributes[v]; }) ==
              expected);
  BOOST_CHECK(from_function([&](std::size_t v) {
                return boost::make_iterator_range(scratch = data.attributes[v]);
              }) == expected);
}

BOOST_AUTO_TEST_CASE(a_map_that_grows_while_it_is_read_leaves_no_dangling_row) {
  boost::vector_property_map<std::array<float, 6>> growing;
  std::ranges::copy(data.attributes[0], growing[0].begin());
  std::fill(data.attributes.begin() + 1, data.attributes.end(), std::vector<float>(6));
  BOOST_CHECK(from(growing) == data.expected());
}

BOOST_AUTO_TEST_CASE(a_number_is_one_column) {
  std::vector<short> numbers;
  for (auto& row : data.attributes) {
    row.resize(1);
    numbers.push_back(static_cast<short>(row[0]));
  }
  BOOST_CHECK(from(numbers.data()) == data.expected());
}

BOOST_AUTO_TEST_CASE(pairs_in_any_order_are_sparse_columns) {
  data.attributes[7].clear();
  const float_rows expected = data.expected(sample::form::sparse);
  std::vector<std::map<unsigned, float>> stored;
  for (std::size_t row = 0; row < data.size(); ++row) {
    const auto pairs = entries(row);
    stored.emplace_back(pairs.begin(), pairs.end());
  }
  BOOST_CHECK(from(map_of(stored)) == expected);
  BOOST_CHECK(from_function([&](std::size_t v) { return entries(v); }) == expected);
}

BOOST_AUTO_TEST_CASE(an_empty_range_is_a_vertex_without_attributes) {
  data.attributes[0].clear();
  data.attributes[31].clear();
  const float_rows expected = data.expected();
  BOOST_CHECK(from(map_of(data.attributes)) == expected);
  BOOST_CHECK(from_function([&](std::size_t v) { return data.attributes[v]; }) == expected);
}

BOOST_AUTO_TEST_CASE(without_attributes_the_structure_is_embedded) {
  const float_rows expected = data.expected(sample::form::none);
  float_rows rows(data.size());
  amil_embed(graph, props(map_of(rows)), quick());
  BOOST_CHECK(rows == expected);
  float_rows all_empty(data.size());
  BOOST_CHECK(from(map_of(all_empty)) == expected);
}

BOOST_AUTO_TEST_CASE(vectors_of_any_length_are_resized) {
  float_rows rows(data.size(), std::vector<float>(9));
  rows[5].clear();
  check_into(map_of(rows), [&](std::size_t v) { return rows[v]; });
}

BOOST_AUTO_TEST_CASE(an_array_chooses_the_dimensions) {
  boost::vector_property_map<std::array<double, sample_dimensions>> growing;
  check_into(growing, [&](std::size_t v) { return growing[v]; }, {{"epochs", 1}});
}

BOOST_AUTO_TEST_CASE(views_write_into_the_callers_matrix) {
  std::vector<float> matrix(data.size() * sample_dimensions);
  const auto row = [&](std::size_t v) {
    return std::span(matrix).subspan(v * sample_dimensions, sample_dimensions);
  };
  check_into(boost::make_function_property_map<std::size_t>(row), row, {{"epochs", 1}});
}

BOOST_AUTO_TEST_CASE(a_map_that_is_only_writable_is_written_through_put) {
  std::map<std::size_t, std::vector<double>> stored;
  check_into(put_only_map{&stored}, [&](std::size_t v) { return stored[v]; });
}

BOOST_AUTO_TEST_CASE(the_embedding_may_replace_the_attributes) {
  const float_rows expected = data.expected();
  amil_embed(graph, props(map_of(data.attributes), map_of(data.attributes)), quick());
  BOOST_CHECK(data.attributes == expected);
}

BOOST_AUTO_TEST_CASE(maps_of_types_and_ids_reach_the_library) {
  enum class side : std::uint8_t { user, item };
  std::vector<side> sides(data.size(), side::user);
  sides[1] = side::item;
  std::vector<std::string> ids{"7"};
  while (ids.size() < data.size()) ids.push_back(std::to_string(6 + ids.size()));
  float_rows rows(data.size());
  const auto maps = props(map_of(rows)).ids(map_of(ids));
  amil_embed(data.graph(), maps.types(map_of(sides)), quick());
  BOOST_TEST(rows[1].size() == sample_dimensions);
  check_fails([&] { amil_embed(data.graph(), maps, quick()); }, AMIL_INVALID_INPUT,
              {"row 1", "the id '7' already has a row"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
