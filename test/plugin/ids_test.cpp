#include <amil/amil.hpp>
#include <amil/numbering.hpp>

#include <boost/test/unit_test.hpp>

#include <deque>
#include <random>

#include "plugin/input/vertex_names.hpp"

namespace amil::test {

// Owns what an `amil_graph_input` points to.
struct id_input {
  using words = std::vector<std::string>;

  template <class Number>
  amil_column* column(const std::vector<Number>& numbers, amil_storage storage) {
    const auto kept = std::make_shared<std::vector<Number>>(numbers);
    owned.push_back(kept);
    amil_column& added = columns.emplace_back(sized<amil_column>());
    added.storage = storage;
    added.rows = numbers.size();
    added.values = kept->data();
    return &added;
  }

  amil_column* column(const words& texts, const char* name = nullptr) {
    std::vector<char> bytes;
    std::vector<std::int64_t> offsets{0};
    for (const std::string& text : texts) {
      bytes.insert(bytes.end(), text.begin(), text.end());
      offsets.push_back(std::ssize(bytes));
    }
    amil_column* added = column(bytes, AMIL_UTF8);
    added->offsets64 = static_cast<const std::int64_t*>(column(offsets, AMIL_INT64)->values);
    added->rows = texts.size();
    added->name = name;
    return added;
  }

  amil_edges& link(const amil_column* sources, const amil_column* targets) {
    amil_edges& added = edges.emplace_back(sized<amil_edges>());
    added.sources = sources;
    added.targets = targets;
    return added;
  }
  amil_edges& link(const words& sources, const words& targets) {
    return link(column(sources), column(targets));
  }
  amil_vertices& list(const words& ids, const char* type = nullptr) {
    amil_vertices& added = lists.emplace_back(sized<amil_vertices>());
    added.type = type;
    added.rows = ids.size();
    added.ids = column(ids);
    return added;
  }

  numbering numbered() {
    std::vector<const amil_edges*> edge_pointers;
    for (const amil_edges& each : edges) edge_pointers.push_back(&each);
    std::vector<const amil_vertices*> list_pointers;
    for (const amil_vertices& each : lists) list_pointers.push_back(&each);
    return numbering({sizeof(amil_graph_input), edge_pointers.data(), edges.size(),
                      list_pointers.data(), lists.size(), sides, AMIL_BASE_UNKNOWN, nullptr,
                      &fault});
  }

  // "a b c | a>b b>c", or the error.
  std::string graph() try {
    const numbering done = numbered();
    const vertex_names names = done.names();
    const amil_arcs arcs = done.arcs();
    std::string text;
    for (std::size_t vertex = 0; vertex < names.size(); ++vertex) text += names.name(vertex) + ' ';
    text += '|';
    for (std::size_t i = 0; i < arcs.count; ++i) {
      text += ' ' + names.name(arcs.sources[i]) + '>' + names.name(arcs.targets[i]);
    }
    return text;
  } catch (const error& cause) {
    return cause.what();
  }

  std::vector<std::shared_ptr<void>> owned;
  std::deque<amil_column> columns;
  std::deque<amil_edges> edges;
  std::deque<amil_vertices> lists;
  amil_sides sides = AMIL_SIDES_UNKNOWN;
  amil_id_fault fault = sized<amil_id_fault>();
};

namespace {

using id_pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

bool stops_as_two_sided(const id_pairs& pairs) {
  id_input input;
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> targets;
  for (const auto& [source, target] : pairs) {
    sources.push_back(source);
    targets.push_back(target);
  }
  input.link(input.column(sources, AMIL_UINT32), input.column(targets, AMIL_UINT32));
  input.graph();
  return input.fault.remedy == AMIL_SET_SIDES;
}

std::string message_of(const std::function<void()>& call) try {
  call();
  return "no error";
} catch (const error& cause) {
  return cause.what();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(ids, id_input)

BOOST_AUTO_TEST_CASE(every_storage_of_the_same_ids_gives_the_same_graph) {
  amil_column* strided = column<std::int64_t>({40, -1, 7, -1, 7, -1}, AMIL_INT64);
  strided->rows = 3;
  strided->stride = 16;
  amil_column* coded = column<std::int8_t>({2, 0, 0}, AMIL_INT8);
  coded->dictionary = column({"7", "unused", "40"});
  for (const amil_column* sources :
       {strided, coded, column<std::uint16_t>({40, 7, 7}, AMIL_UINT16),
        column<std::int32_t>({40, 7, 7}, AMIL_INT32), column<float>({40, 7, 7}, AMIL_FLOAT32),
        column({"40", "7", "7"}), column({"40.0", "7.0", "7.000e+00"})}) {
    edges.clear();
    link(sources, column({"7", "9", "5000000000"}));
    BOOST_TEST(graph() == "7 9 40 5000000000 | 40>7 7>9 7>5000000000");
  }
}

BOOST_AUTO_TEST_CASE(negative_ids_are_ids_and_decimals_stay_text) {
  link(column<std::int32_t>({-1, 3}, AMIL_INT32), column<std::int64_t>({3, -2}, AMIL_INT64));
  BOOST_TEST(graph() == "3 -1 -2 | -1>3 3>-2");
  edges.clear();
  link({"1.0", "2.0"}, {"1.1", "1.0"});
  BOOST_TEST(graph() == "1.0 1.1 2.0 | 1.0>1.1 2.0>1.0");
}

BOOST_AUTO_TEST_CASE(plain_32_bit_columns_are_not_copied) {
  amil_edges& given =
      link(column<std::int32_t>({0, 1}, AMIL_INT32), column<std::uint32_t>({1, 2}, AMIL_UINT32));
  given.weights = column<float>({2, 3}, AMIL_FLOAT32);
  const numbering done = numbered();
  BOOST_TEST(done.arcs().sources == given.sources->values);
  BOOST_TEST(done.arcs().targets == given.targets->values);
  BOOST_TEST(done.arcs().weights == given.weights->values);
}

BOOST_AUTO_TEST_CASE(bad_ends_and_weights_are_named_by_their_row) {
  amil_edges& given = link({"a", "b"}, {"b", "c"});
  given.weights = column<double>({NAN, 0.5}, AMIL_FLOAT64);
  BOOST_TEST(numbered().arcs().weights[0] == 1);
  given.weights = column<std::int8_t>({1, -2}, AMIL_INT8);
  BOOST_TEST(graph() ==
             "In row 1 of the edges: the weight -2 is not a finite number of at least 0.");
  given.weights = nullptr;
  amil_column* coded = column<std::int32_t>({0, -1}, AMIL_INT32);
  coded->dictionary = column(words{"a"});
  for (const amil_column* targets :
       {coded, column<double>({1, NAN}, AMIL_FLOAT64), column({"b", ""})}) {
    given.targets = targets;
    BOOST_TEST(graph() == "In row 1 of the edges: this edge lacks one of its ends.");
  }
  given.targets = column<float>({1, 2e7}, AMIL_FLOAT32);
  BOOST_TEST(graph().find("too large to be exact") != std::string::npos);
  given.targets = column(words{"a"});
  BOOST_TEST(graph().find("one value for each of 2 rows") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(accents_match_in_either_form_and_keep_the_table_s) {
  link({"caf\u00E9", "th\u00E9"}, {"the\u0301", "eau"});
  list({"cafe\u0301", "eau"});
  BOOST_TEST(graph() == "cafe\u0301 eau the\u0301 | cafe\u0301>the\u0301 the\u0301>eau");
  BOOST_TEST(numbered().names().find("caf\u00E9") == 0U);
}

BOOST_AUTO_TEST_CASE(each_type_has_its_own_ids_and_its_table_s_order) {
  sides = AMIL_TWO_SIDES;
  link(column({"1", "2", "2"}, "user_id"), column({"1", "1", "3"}, "movieId"));
  list({"3", "2", "1"}, "target");
  BOOST_TEST(
      graph() ==
      "user:1 user:2 movie:3 movie:2 movie:1 | user:1>movie:1 user:2>movie:1 user:2>movie:3");
  const numbering done = numbered();
  BOOST_TEST(done.match(0).first_vertex == 2U);
  BOOST_TEST(done.match(0).type == "movie");
  BOOST_TEST(done.match(0).only_in_list.count == 1U);

  const simple_graph built(done.arcs());
  const vertex_names names = names_of(built);
  BOOST_TEST(names.summary().two_sided == 1);
  BOOST_TEST(names.find("movie:1") == 4U);
  BOOST_TEST(names.find("source:2") == 1U);
  BOOST_TEST(names.find("3") == 2U);
  BOOST_TEST(names.find_all(*column({"3.0", "user:3"})) == (std::vector{2U, AMIL_NO_VERTEX}));
  BOOST_TEST(message_of([&] { names.find("1"); }) ==
             "The id '1' could be 'user:1' or 'movie:1'. Write it with its type.");
  BOOST_TEST(message_of([&] { names.find("usr:2"); }) ==
             "No vertex is called 'usr:2'. Close matches: 'user:2', 'user:1'.");
  BOOST_TEST(message_of([&] { names.find_type("movies"); }) ==
             "No type is called 'movies'. The closest are 'movie', 'user'.");
}

BOOST_AUTO_TEST_CASE(one_table_takes_its_types_from_a_column_or_from_the_ends) {
  link({"ann", "bob"}, {"pen", "pen"});
  amil_vertices& table = list({"pen", "ann", "bob", "ink"});
  table.types = column({"item", "user", "user", "item"});
  BOOST_TEST(graph() ==
             "item:pen user:ann user:bob item:ink | user:ann>item:pen user:bob>item:pen");
  BOOST_TEST(numbered().names().find_type("user") == 0U);
  table.types = nullptr;
  sides = AMIL_TWO_SIDES;
  BOOST_TEST(graph().starts_with("target:pen source:ann source:bob unknown:ink |"));
  edges.front().targets = column({"pen", "ann"});
  graph();
  BOOST_TEST(fault.remedy == AMIL_SET_TYPES);
}

BOOST_AUTO_TEST_CASE(ids_that_repeat_across_types_need_typed_ends) {
  list({"1", "1", "2"}).types = column({"user", "item", "item"});
  amil_edges& given = link({"1", "1"}, {"1", "2"});
  graph();
  BOOST_TEST(fault.remedy == AMIL_SET_TYPES);
  given.source_type = "user";
  given.target_type = "item";
  const std::string expected = "user:1 item:1 item:2 | user:1>item:1 user:1>item:2";
  BOOST_TEST(graph() == expected);
  edges.clear();
  link({"user:1", "user:1"}, {"item:1", "item:2"});
  BOOST_TEST(graph() == expected);
}

BOOST_AUTO_TEST_CASE(the_ids_of_an_output_give_their_types_back) {
  list({"user:1", "item:1", "item:a:b"}).ids_have_types = 1;
  BOOST_TEST(numbered().names().id(2) == "a:b");
  lists.front().ids = column({"http://a", "https://b", "ftp://c"});
  BOOST_TEST(numbered().names().summary().type_count == 0U);
}

BOOST_AUTO_TEST_CASE(a_number_has_one_key_as_text_as_an_integer_and_as_a_row) {
  link({"x", "7"}, {"7", "y"});
  const simple_graph by_text(numbered().arcs());
  auto rows = sized<amil_arcs>();
  rows.vertices = 8;
  const simple_graph by_row(rows);
  BOOST_TEST(by_text.get()->key_of(0) == by_row.get()->key_of(7));
  sides = AMIL_TWO_SIDES;
  const simple_graph typed(numbered().arcs());
  const auto key = [&](const char* name) {
    return typed.get()->key_of(names_of(typed).find(name));
  };
  BOOST_TEST(key("source:7") != key("target:7"));
}

BOOST_AUTO_TEST_CASE(only_lists_with_two_numberings_are_stopped) {
  std::mt19937 random(5);
  const auto below = [&](std::uint32_t end) -> std::uint32_t { return random() % end; };
  id_pairs ratings, orders, uniform, citations, tree, crawl, looped;
  for (std::uint32_t i = 0; i < 6000; ++i) {
    ratings.emplace_back(1 + below(200), 1 + below(350));
    uniform.emplace_back(below(300), below(300));
    citations.emplace_back(i / 20, below(std::min(i / 20, 200U) + 1));
    tree.emplace_back(i, i / 2);
    const std::uint32_t page = below(100);
    crawl.emplace_back(page, (page + 1 + below(299)) % 300);
  }
  for (std::uint32_t i = 0; i < 6000; ++i) orders.emplace_back(1 + below(600), 1 + below(590));
  id_pairs pupils;
  for (std::uint32_t i = 0; i < 600; ++i) pupils.emplace_back(1 + below(50), 1 + below(49));
  BOOST_TEST(stops_as_two_sided(pupils));
  looped = crawl;
  for (std::uint32_t i = 0; i < 600; ++i) looped.emplace_back(i % 100, i % 100);
  BOOST_TEST(stops_as_two_sided(ratings));
  BOOST_TEST(stops_as_two_sided(orders));
  for (const id_pairs* ordinary : {&uniform, &citations, &tree, &crawl, &looped}) {
    BOOST_TEST(!stops_as_two_sided(*ordinary));
  }
}

BOOST_AUTO_TEST_CASE(the_attributes_tell_where_rows_are_counted_from) {
  // A chain through rows 1 to 298, in an order that only the attributes reveal.
  constexpr std::uint32_t count = 300;
  std::mt19937 random(2);
  std::vector<std::uint32_t> order(count - 2);
  std::iota(order.begin(), order.end(), 1);
  std::ranges::shuffle(order, random);
  std::vector<float> values(count * 10);
  for (std::uint32_t i = 0; i < order.size(); ++i) values[order[i] * 10 + i / 30] = 1;
  auto x = sized<amil_attributes>();
  x.rows = count;
  x.columns = 10;
  x.values = values.data();
  lists.push_back(sized<amil_vertices>());
  lists.back().rows = count;
  lists.back().attributes = &x;
  for (const std::uint32_t base : {0, 1}) {
    edges.clear();
    link(column(std::vector(order.begin(), order.end() - 1), AMIL_UINT32),
         column(std::vector(order.begin() + 1, order.end()), AMIL_UINT32));
    BOOST_TEST(numbered().match(0).first_row == base);
    for (std::uint32_t& row : order) ++row;
  }
  std::ranges::generate(values, [&] { return static_cast<float>(random() % 2); });
  graph();
  BOOST_TEST(fault.remedy == AMIL_SET_INDEX_BASE);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
