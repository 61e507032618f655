// Tables through the C interface. Every expected value is worked out by hand.
#include <amil/amil.hpp>
#include <boost/test/unit_test.hpp>

#include <cmath>
#include <numeric>
#include <random>

#include "ops/text/dates.hpp"
#include "test/support/host_table.hpp"
#include "test/support/reseal.hpp"
#include "test/support/thread_ranks.hpp"

namespace amil::test::tables {
namespace {

using texts = std::vector<std::string>;
using numbers = std::vector<float>;

simple_graph ring(std::size_t vertices, const amil_communicator* team = nullptr) {
  std::vector<std::uint32_t> sources(vertices);
  std::iota(sources.begin(), sources.end(), 0);
  std::vector<std::uint32_t> targets(vertices);
  std::rotate_copy(sources.begin(), sources.begin() + (vertices > 0), sources.end(),
                   targets.begin());
  auto arcs = sized<amil_arcs>();
  arcs.vertices = arcs.count = vertices;
  arcs.sources = sources.data();
  arcs.targets = targets.data();
  arcs.communicator = team;
  return simple_graph(arcs);
}

encoded encode(host_table& host, const options& given = {}) {
  return amil::encode(ring(host.table.rows), host.view(), given);
}

numbers dense(const encoded& made) {
  const amil_attributes x = made.attributes();
  numbers values(x.rows * x.columns);
  if (x.offsets == nullptr) std::copy_n(x.values, values.size(), values.begin());
  for (std::size_t row = 0; x.offsets != nullptr && row < x.rows; ++row) {
    for (auto e = x.offsets[row]; e < x.offsets[row + 1]; ++e) {
      values[row * x.columns + x.indices[e]] = x.values[e];
    }
  }
  return values;
}

encoded of_cells(const texts& cells, const options& given = {}) {
  host_table host;
  host.add("x", cells);
  return encode(host, given);
}

options after_training_on(host_table& host) {
  options given;
  const model trained = embed(ring(host.table.rows), host.view(), {{"epochs", 0}}).model;
  given.start = model::from_bytes(trained.to_bytes());
  return given;
}

void check_refusal(const std::function<void()>& call, std::string_view part) {
  BOOST_CHECK_EXCEPTION(call(), error, [&](const error& cause) {
    BOOST_TEST_INFO(cause.what());
    return std::string_view(cause.what()).find(part) != std::string_view::npos;
  });
}

#define CHECK_NUMBERS(actual, ...) \
  BOOST_TEST((actual) == (numbers __VA_ARGS__), boost::test_tools::per_element())

BOOST_AUTO_TEST_SUITE(columns)

BOOST_AUTO_TEST_CASE(strides_validity_and_dictionaries_are_honoured) {
  host_table words;
  const amil_column& dictionary = words.add("", {"Rome", "oslo"});
  host_table host;
  amil_column& every_other = host.add("a", AMIL_INT16, std::vector<short>{-7, 0, 9, 0, 9, 0, 3, 0});
  every_other.rows = 4;
  every_other.stride = 4;
  amil_column& backwards = host.add("b", AMIL_UINT8, std::vector<std::uint8_t>{200, 1, 99, 3});
  backwards.values = static_cast<const char*>(backwards.values) + 3;
  backwards.stride = -1;
  const std::uint8_t all_but_the_second = 0b110100;
  backwards.validity = &all_but_the_second;
  backwards.validity_offset = 2;
  amil_column& coded = host.add("c", AMIL_INT8, std::vector<std::int8_t>{1, -1, 0, 1});
  coded.dictionary = &dictionary;
  CHECK_NUMBERS(dense(encode(host)), {-7, 3, 1, 0, 9, 3, 0, 0, 9, 1, 0, 1, 3, 200, 1, 0});

  host.add("d", AMIL_INT8, std::vector<std::int8_t>{0, 2, 0, 0}).dictionary = &dictionary;
  check_refusal([&] { encode(host); }, "'d' has the code 2 in row 1");
}

BOOST_AUTO_TEST_CASE(a_float_vector_is_read_in_place_and_gives_the_bits_of_a_matrix) {
  const numbers values{1, 2, 3, 0, NAN, NAN, 5, 6, 1, 1};
  host_table host;
  amil_column& column = host.add("v", AMIL_FLOAT32, values);
  column.width = 2;
  column.rows = host.table.rows = 5;
  const encoded made = encode(host);
  const amil_attributes x = made.attributes();
  BOOST_TEST(x.values == column.values);
  BOOST_TEST(std::vector<int>(x.missing, x.missing + 5) == std::vector({0, 0, 1, 0, 0}));
  const options given = after_training_on(host);
  const auto as_table = apply(*given.start, ring(5), host.view()).embedding;
  const auto as_matrix = apply(*given.start, ring(5), &x).embedding;
  BOOST_TEST(std::equal(as_table.data(), as_table.row(5), as_matrix.data()));
}

BOOST_AUTO_TEST_CASE(text_is_judged_by_its_values) {
  texts surnames;
  for (int i = 0; i < 600; ++i) surnames.push_back("van Name" + std::to_string(i % 400));
  const std::vector<std::pair<std::string, texts>> cases{
      {"number", {"1,5", "None", "2"}},
      {"category", {"none", "artist", "artist"}},
      {"category", {"2011-12", "2012-13", "2011-12"}},
      {"category", {"1.2.10", "1.3.11", "1.2.10"}},
      {"category", {"Paris, France", "Oslo, Norway", "Paris, France"}},
      {"category", surnames},
      {"ignored", {"Ann Lee", "Bo Chen", "Cy Diaz"}},
      {"ignored", {"555 123 4567", "555 987 6543", "555 111 2222"}},
      {"ignored", {"http://a.org/x/y", "http://a.org/x/z", "http://b.org/w"}},
      {"text", {"a fast game, with maps", "tools for maps", "a game of war"}},
      {"text", {"我喜欢在山里徒步", "他喜欢在海里游泳", "我们在山里看书"}},
      {"tags", {"red|teal", "red", "blue"}},
      {"text", {"แมวชอบกินปลาทุกวัน", "หมาชอบวิ่งในสวนทุกเช้า", "เด็กชอบกินข้าวที่บ้าน"}},
      {"text", {"ខ្ញុំចូលចិត្តអានសៀវភៅ", "គាត់ចូលចិត្តលេងបាល់", "យើងអានសៀវភៅនៅផ្ទះ"}},
      {"category", {"กรุงเทพมหานคร", "เชียงใหม่", "กรุงเทพมหานคร"}},
      {"category", {"Europe/Oslo", "Europe/Rome", "Europe/Oslo"}},
      {"category", {"1/1", "0/1", "1/0", "1/1"}},
      {"category", {"/a/b", "/b/a", "/a/a", "/b/b", "/a/b"}},
      {"category", {"12B", "14B", "12B", "3G"}},
      {"tags", {"a/b/c", "b/c", "a/c", "a"}},
      {"tags", {"1|2", "2", "3"}},
      {"tags", {"['a b', 'c']", "[]", "[\"c\"]"}},
      {"tags", {"[4, 9]", "[4]", "[9, 7, 4]"}},
      {"tags", {"a; b", "b; c", "a; c", "a"}},
      {"vector", {"[0.1 0.2]", "[ 1.   -2.5]", ""}},
      {"vector", {"0.5;1", "2;3", "4;5"}},
      {"date", {"2021-03-01", "NA", "2021-03-02 10:00"}},
      {"date", {"9:30", "1:05 PM", "23:59:59"}}};
  for (const auto& [became, cells] : cases) {
    BOOST_TEST_CONTEXT(cells[0]) BOOST_TEST(of_cells(cells).columns()[0].became == became);
  }
}

BOOST_AUTO_TEST_CASE(terms_are_counted_whatever_their_spelling) {
  CHECK_NUMBERS(dense(of_cells({"none", "Cafe\u0301", "CAF\u00C9 ", ""})),
                {0, 1, 1, 0, 1, 0, 0, 0});
  CHECK_NUMBERS(dense(of_cells({"B|a", "[\"a\", \"c, d\"]", "b"})), {1, 1, 0, 1, 0, 1, 0, 1, 0});
  CHECK_NUMBERS(dense(of_cells({"Straße, b2 STRASSE!", "b2 B2 unmistakable_b2 \xFF"})),
                {1, 2, 0, 3, 0, 1});
  std::string long_text;
  for (int i = 0; i < 40; ++i) long_text += i % 4 == 0 ? "b " : "a ";
  CHECK_NUMBERS(dense(of_cells({long_text, "c b a"})), {30, 10, 0, 1, 1, 1});
}

BOOST_AUTO_TEST_CASE(unspaced_letters_count_in_pairs_but_not_for_older_models) {
  host_table host;
  host.add("x", {"กินปลา", "ปลาtv", "ป"}).kind = AMIL_TEXT;
  // tv, กิน, นป, ป, ปล, ลา
  const numbers pairs{0, 1, 1, 0, 1, 1, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0};
  options given = after_training_on(host);
  BOOST_TEST(dense(encode(host)) == pairs);
  BOOST_TEST(dense(encode(host, given)) == pairs);
  std::string older = given.start->to_bytes();
  older[older.find("letter_pairs")] = '_';
  reseal_safetensors(older);
  given.start = model::from_bytes(older);
  CHECK_NUMBERS(dense(of_cells({"กิน ปลา"}, given)), {0, 1, 0, 0, 0, 0});
}

BOOST_AUTO_TEST_CASE(numbers_that_are_named_as_codes_have_no_order) {
  for (const auto& [name, became] : {std::pair("store_id", "category"),
                                     {"StoreID", "category"},
                                     {"Zip Code", "category"},
                                     {"income_by_zipcode", "number"},
                                     {"YearID", "number"},
                                     {"county_id", "category"},
                                     {"PAID", "number"},
                                     {"paid", "number"}}) {
    host_table host;
    host.add(name, AMIL_INT32, std::vector{7, 3, 7});
    BOOST_TEST_CONTEXT(name) BOOST_TEST(encode(host).columns()[0].became == became);
  }
  host_table host;
  host.add("share_id", AMIL_FLOAT32, numbers{0.5, 3, 0.5});
  CHECK_NUMBERS(dense(encode(host)), {0.5, 3, 0.5});
}

BOOST_AUTO_TEST_CASE(sizes_of_one_unit_are_multiplied_out) {
  CHECK_NUMBERS(dense(of_cells({"2.5M", "950", "12K", "1B"})), {2.5e6, 950, 12e3, 1e9});
  CHECK_NUMBERS(dense(of_cells({"2.5 MB", "950 B", "2 KiB", "0"})), {2.5e6, 950, 2048, 0});
  CHECK_NUMBERS(dense(of_cells({"2.5M", "1M", "4M"})), {2.5, 1, 4});
  host_table host;
  host.add("x", {"2.5 MB", "300 KB", "1 MB"});
  CHECK_NUMBERS(dense(of_cells({"7 B", "9 B"}, after_training_on(host))), {7, 9});
}

BOOST_AUTO_TEST_CASE(a_model_takes_its_own_unit_or_none_and_refuses_another) {
  host_table host;
  host.add("x", {"5 kg", "7 kg", "2 kg"});
  options trained = after_training_on(host);
  trained.start = model::from_bytes(trained.start->to_bytes());
  CHECK_NUMBERS(dense(of_cells({"3 kg", "4 kg"}, trained)), {3, 4});
  CHECK_NUMBERS(dense(of_cells({"3", "4"}, trained)), {3, 4});
  check_refusal([&] { of_cells({"3 lb", "4 lb"}, trained); }, "the model needs a number in 'kg'");
}

BOOST_AUTO_TEST_CASE(vectors_of_r_are_tags) {
  host_table host;
  host.add("x", {R"(c("a", "b, c"))", "b, c", "character(0)"});
  CHECK_NUMBERS(dense(encode(host)), {1, 1, 0, 1, 0, 0});
  CHECK_NUMBERS(dense(of_cells({"b, c", "a"}, after_training_on(host))), {0, 1, 1, 0});
}

BOOST_AUTO_TEST_CASE(what_neo4j_ignores_is_ignored) {
  host_table host;
  host.add("age:int", {"7", "3", "7"});
  host.add("batch:IGNORE", {"1", "2", "2"});
  CHECK_NUMBERS(dense(encode(host)), {7, 3, 7});
}

BOOST_AUTO_TEST_CASE(a_run_resumes_with_the_kinds_that_older_rules_gave) {
  host_table host;
  amil_column& column = host.add("store_id", AMIL_INT32, std::vector{7, 3, 7});
  column.kind = AMIL_NUMBER;
  options given = after_training_on(host);
  column.kind = AMIL_AUTOMATIC;
  std::string older = given.start->to_bytes();
  older[older.find("rules")] = '_';
  reseal_safetensors(older);
  given.start = model::from_bytes(older);
  given.resume = true;
  CHECK_NUMBERS(dense(encode(host, given)), {7, 3, 7});
}

BOOST_AUTO_TEST_CASE(a_word_in_most_rows_makes_no_category_of_prices) {
  texts cells(40, "Free");
  for (int price = 1; price <= 5; ++price) cells[price] = "$" + std::to_string(price);
  BOOST_TEST(of_cells(cells).columns()[0].became == "category");
  for (int price = 6; price <= 15; ++price) cells[price] = "$" + std::to_string(price);
  check_refusal([&] { of_cells(cells); }, "'Free', which is not a number in '$'");
  for (int room = 1; room <= 15; ++room) cells[room] = std::to_string(room);
  BOOST_TEST(of_cells(cells).columns()[0].became == "category");
}

BOOST_AUTO_TEST_CASE(a_model_refuses_a_category_that_holds_something_else) {
  host_table host;
  host.add("x", {"oslo", "rome", "oslo", "rome"});
  const options trained = after_training_on(host);
  check_refusal(
      [&] {
        of_cells({"cook", "nurse", "cook"}, trained);
      },
      "3 of 3 values are new to the model, which knows 'oslo', 'rome'");
  CHECK_NUMBERS(dense(of_cells({"lima", "rome", "lima"}, trained)), {0, 0, 0, 1, 0, 0});
  CHECK_NUMBERS(dense(of_cells({"lima", "lima", "lima"}, trained)), {0, 0, 0, 0, 0, 0});
  CHECK_NUMBERS(dense(of_cells({"lima", "", ""}, trained)), {0, 0, 0, 0, 0, 0});
}

BOOST_AUTO_TEST_CASE(a_large_offset_comes_off_before_floats_lose_the_digits) {
  CHECK_NUMBERS(dense(of_cells({"1700000001", "1700000003", "1700000003.5", "-1", "1700000010"})),
                {-2, 0, 0.5, -1700000004.0F, 7});
  CHECK_NUMBERS(dense(of_cells({"1990", "2020", "2020"})), {1990, 2020, 2020});
}

BOOST_AUTO_TEST_CASE(dates_are_read_as_spreadsheets_write_them) {
  constexpr double noon = 1615809600;  // date -u -d '2021-03-15 12:00' +%s
  for (const char* cell :
       {"2021-03-15 12:00", "2021-03-15T13:30:00.000+01:30", "2021/3/15 12:00:00Z",
        "15/03/2021 12:00", "15.03.21 12:00", "15-Mar-21 12:00 PM",
        "Monday, March 15th, 2021 at 12:00", "Mon Mar 15 07:00:00 -0500 2021",
        "2021年3月15日 12:00", "2021-03-15T13:00+01:00[Europe/Rome]", "18701 days 12:00:00",
        "Mon, 15 Mar 2021 12:00:00 GMT"}) {
    BOOST_TEST_CONTEXT(cell)
    BOOST_TEST(ops::read_date(cell).value_or(ops::written_date{}).day_first == noon);
  }
  BOOST_TEST(ops::read_date("3/15/21 12:00 am").value_or(ops::written_date{}).month_first ==
             noon - 43200);
  for (const char* cell :
       {"2021-02-30", "13/13/2021", "Mar-21", "21-03-15", "16:9", "May", "1.2.3", "3 days"}) {
    BOOST_TEST_CONTEXT(cell) BOOST_TEST(!ops::read_date(cell).has_value());
  }
}

BOOST_AUTO_TEST_CASE(the_order_of_day_and_month_is_settled_and_kept_but_never_guessed) {
  constexpr float day = 86400;
  CHECK_NUMBERS(dense(of_cells({"2/1/1970", "13/1/1970"})), {day, 12 * day});
  CHECK_NUMBERS(dense(of_cells({"2/1/1970", "1/13/1970"})), {31 * day, 12 * day});
  check_refusal(
      [] {
        of_cells({"1/1/1970", "2/1/1970"});
      },
      "Row 1: column 'x' holds '2/1/1970', and no");
  check_refusal([] { of_cells({"13/1/1970", "1/13/1970"}); }, "in another order");

  host_table host;
  host.add("x", {"2/1/1970", "3/1/1970"});
  host.table.date_order = 'm';
  const options trained = after_training_on(host);
  CHECK_NUMBERS(dense(of_cells({"1/3/1970"}, trained)), {2 * day});
  host_table ticks;
  amil_column& column = ticks.add("x", AMIL_INT64, std::vector<std::int64_t>{86400'000'000'000});
  check_refusal([&] { encode(ticks, trained); }, "holds plain numbers");
  column.seconds_per_tick = 1e-9;
  CHECK_NUMBERS(dense(encode(ticks, trained)), {day});
}

BOOST_AUTO_TEST_CASE(a_damaged_vector_is_refused) {
  check_refusal([] { of_cells({"[0.5, 1]", "[0.5]", "[1, 2]"}); }, "Row 1");
  check_refusal([] { of_cells({"[0.5, 1]", "[1, nan]"}); }, "not finite");
  check_refusal([] { of_cells({"[0.5 1 ... 2 3]", "[0.1 1 ... 2 3]"}); }, "not a whole vector");
}

BOOST_AUTO_TEST_CASE(a_model_finds_its_columns_by_name_and_refuses_bare_numbers) {
  host_table host;
  host.add("zip", AMIL_INT32, std::vector{2134, 10001, 2134}).kind = AMIL_CATEGORY;
  host.add("Age", AMIL_FLOAT64, std::vector{20.0, 30.0, 70.0});
  host.add("class", AMIL_INT32, std::vector{0, 1, 1});
  const options trained = after_training_on(host);
  BOOST_TEST(columns_of(*trained.start).at(2).reason == "its name says that it is a label");

  host_table later;
  later.add("age", {"", "41"});
  later.add("other", {"a", "b"});
  later.add("ZIP", {"02134", "99"});
  const encoded made = encode(later, trained);
  CHECK_NUMBERS(dense(made), {30, 0, 1, 41, 0, 0});
  BOOST_TEST(made.columns()[0].reason == "1 of 2 are new to the model");
  const amil_attributes bare = made.attributes();
  check_refusal([&] { apply(*trained.start, ring(2), &bare); }, "category column 'zip'");
  check_refusal([&] { apply(*trained.start, ring(2), encode(later)); }, "not encoded with this");
  later.pointers.pop_back();
  check_refusal([&] { encode(later, trained); }, "The model uses the column 'zip'");
}

BOOST_AUTO_TEST_CASE(bare_numbers_stand_for_a_numeric_tables_columns_in_its_order) {
  host_table host;
  host.add("y", AMIL_FLOAT32, numbers{1e6, 1e6 + 1, 1e6 + 5, 1e6 + 1});
  host.add("x", AMIL_FLOAT32, numbers{4, 2, 2, 9});
  const model trained = *after_training_on(host).start;
  const numbers rows{1e6, 4, 1e6 + 1, 2, 1e6 + 5, 2, 1e6 + 1, 9};
  auto matrix = sized<amil_attributes>();
  matrix.rows = 4;
  matrix.columns = 2;
  matrix.values = rows.data();
  const auto expected = apply(trained, ring(4), host.view()).embedding;
  BOOST_TEST(std::equal(expected.data(), expected.row(4),
                        apply(trained, ring(4), &matrix).embedding.data()));
}

BOOST_AUTO_TEST_CASE(threads_and_ranks_change_nothing) {
  constexpr std::size_t rows = 9000;
  std::mt19937 random(1);
  std::array<texts, 5> cells;
  const auto below = [&](unsigned end) { return std::to_string(random() % end); };
  for (std::size_t row = 0; row < rows; ++row) {
    cells[0].push_back(row % 7 == 0 ? "" : "17000" + below(1000) + ",5");
    cells[1].push_back("town" + below(20));
    cells[2].push_back("w" + below(9) + " w" + below(9) + " w" + below(9) + " rare" +
                       std::to_string(row));
    cells[3].push_back((row == rows - 1 ? "13" : "2") + std::string("/3/200") + below(10));
    cells[4].push_back(std::to_string(row * 7 % rows));
  }
  const auto on = [&](std::uint32_t ranks, int threads) {
    std::vector<numbers> parts(ranks);
    on_ranks(ranks, [&](const amil_communicator& team) {
      // The first of several ranks has no row.
      const auto start = [&](std::size_t rank) {
        return ranks == 1 ? rank * rows : (std::max<std::size_t>(rank, 1) - 1) * rows / (ranks - 1);
      };
      host_table host;
      constexpr std::array names{"a", "b", "c", "d", "serial"};
      for (std::size_t j = 0; j < names.size(); ++j) {
        host.add(names[j], texts(cells[j].begin() + start(team.rank),
                                 cells[j].begin() + start(team.rank + 1)));
      }
      parts[team.rank] =
          dense(amil::encode(ring(host.table.rows, &team), host.view(), {{"threads", threads}}));
    });
    for (std::size_t rank = 1; rank < ranks; ++rank) {
      parts[0].insert(parts[0].end(), parts[rank].begin(), parts[rank].end());
    }
    return parts[0];
  };
  const numbers expected = on(1, 1);
  BOOST_TEST(expected.size() == rows * (1 + 20 + 9 + 1));
  BOOST_CHECK(on(1, 3) == expected);
  BOOST_CHECK(on(4, 2) == expected);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test::tables
