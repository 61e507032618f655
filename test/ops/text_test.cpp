#include <boost/test/unit_test.hpp>

#include <random>
#include <set>

#include "ops/runtime/parallel.hpp"
#include "ops/text/text_index.hpp"
#include "ops/text/unicode.hpp"

using namespace amil;

BOOST_AUTO_TEST_SUITE(texts)

// So many that the table grows while others read it, and that some share their 32-bit hash.
BOOST_AUTO_TEST_CASE(an_index_gives_equal_texts_one_number_on_any_thread) {
  std::minstd_rand random(1);
  ops::text_list texts;
  for (int i = 0; i < 400'000; ++i) {
    const std::size_t id = random() % 300'000;
    texts.push_back(id == 0 ? "" : std::string(id % 23, 'x') + std::to_string(id));
  }
  ops::text_index index;
  ops::buffer<std::uint32_t> numbers;
  ops::run_on_threads(0, [&] { numbers = index.add(texts); });
  const ops::text_list distinct = index.texts();
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) wrong += distinct[numbers[i]] != texts[i];
  BOOST_TEST(wrong == 0U);
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < distinct.size(); ++i) seen.insert(distinct[i]);
  BOOST_TEST(seen.size() == index.size());
  BOOST_TEST((index.add(texts) == numbers));
}

BOOST_AUTO_TEST_CASE(accented_words_among_plain_ones_are_folded_whole) {
  std::string words;
  ops::write_words("Un CAFE\u0301, and some PLAIN words between Straße 東京 or a-b", words);
  std::string found;
  ops::for_each_term(words, [&](std::string_view word) { found.append(word) += '/'; });
  BOOST_TEST(found == "un/café/and/some/plain/words/between/strasse/東/京/or/a/b/");
  BOOST_TEST(ops::is_utf8("more than eight bytes, é, and more"));
  BOOST_TEST(!ops::is_utf8("more than eight bytes, é, and \xE9 more"));
}

BOOST_AUTO_TEST_SUITE_END()
